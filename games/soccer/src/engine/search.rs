//! Best-first minimax: walk down the most promising turns, expand the leaf, and back its value up.

use quadrille_search::Budget;

use super::contest::{WON, concedes};
use super::hindsight::{Hindsight, Impression, Situation};
use super::parameters::Parameters;
use super::race::Race;
use super::ranking::{Ranked, Ranking};
use super::tree::{Link, Node, NodeId, Tree};
use super::turns::TurnId;
use super::value::{self, WIN};
use super::view::Eye;
use crate::Soccer;
use crate::rules::play::Play;

/// Each round lists four times as many of a position's turns as the one before.
const ROUNDS: u8 = 5;
/// How many turns get nodes on the first visit. Most of the others are never needed.
const FIRST_KEPT: usize = 6;
/// The visits that an evaluation counts for.
const FIRST_VISITS: f32 = 1.7;
/// The value of turns beyond the last round: nearly lost, but no proof.
const HOPELESS: f32 = -0.999;
/// How many positions are evaluated between looks at the clock.
const BETWEEN_CHECKS: usize = 256;
/// How many leaves a thread expands for one walk along the trunk, when it shares the tree.
/// Every walk writes to the trunk's nodes, which the other cores must then fetch again.
const BURST: u32 = 8;
/// The trunk is the nodes with this many visits, to which one burst makes little difference.
const TRUNK_VISITS: u32 = 16 * BURST;

/// What all threads of one search share.
pub(crate) struct Search<'a> {
    pub tree: &'a Tree,
    /// The root's position. Neither here nor in any other that is expanded has the mover a winning goal in reach.
    pub play: &'a Play,
    pub race: &'a Race,
    pub parameters: Parameters,
    pub budget: &'a Budget,
    pub threads: usize,
}

/// One thread's working memory.
pub(crate) struct Worker {
    play: Play,
    /// The position at the end of the trunk.
    fork: Play,
    pub ranking: Ranking,
    pub hindsight: Hindsight,
    path: Vec<NodeId>,
    unreported_nodes: usize,
}

impl Worker {
    pub fn new(game: &Soccer, eye: &Eye) -> Worker {
        Worker {
            play: game.play.clone(),
            fork: game.play.clone(),
            ranking: Ranking::new(game, eye),
            hindsight: Hindsight::new(),
            path: Vec::new(),
            unreported_nodes: 0,
        }
    }

    /// Searches until a limit is met, the root is proved or the tree is full.
    /// `at_check` is called whenever the clock is read.
    pub fn run(&mut self, search: &Search, mut at_check: impl FnMut()) {
        let root = search.tree.node(search.tree.root);
        loop {
            self.play.reset_to(search.play);
            if search.threads > 1 && is_trunk(root) {
                self.burst(search);
            } else {
                self.descend(search, search.tree.root);
            }
            let done = value::is_proved(root.value()) || search.tree.is_full();
            if done || self.unreported_nodes >= BETWEEN_CHECKS.min(search.budget.nodes_left()) {
                search.budget.spend(std::mem::take(&mut self.unreported_nodes) as u64);
                if done || search.budget.is_spent() {
                    return;
                }
                at_check();
            }
        }
    }

    /// Walks to the end of the trunk, and descends from there several times.
    fn burst(&mut self, search: &Search) {
        let tree = search.tree;
        let mut id = tree.root;
        while is_trunk(tree.node(id)) {
            tree.node(id).add_visits(BURST);
            id = self.step_down(search, id);
        }
        self.fork.reset_to(&self.play);
        let check_due = self.unreported_nodes + BETWEEN_CHECKS;
        for _ in 0..BURST {
            self.descend(search, id);
            if value::is_proved(tree.node(id).value()) || self.unreported_nodes >= check_due {
                break;
            }
            self.play.reset_to(&self.fork);
        }
        self.climb(search, id, 0);
    }

    /// Expands one leaf under the node whose position is on the board.
    fn descend(&mut self, search: &Search, mut id: NodeId) {
        let (tree, depth) = (search.tree, self.path.len());
        loop {
            tree.node(id).add_visits(1);
            if tree.node(id).children().is_empty() {
                break;
            }
            id = self.step_down(search, id);
        }
        let (leaf, nodes_before) = (tree.node(id), self.unreported_nodes);
        match self.play.standing.result {
            Some((None, _)) => leaf.set_value(0.0),
            None if !value::is_proved(leaf.value()) && leaf.claim() => self.expand(search, leaf),
            _ => {}
        }
        // A visit that evaluates nothing still counts, so that a node limit always ends the search.
        self.unreported_nodes = self.unreported_nodes.max(nodes_before + 1);
        self.climb(search, id, depth);
    }

    /// Plays the way to the most promising child, and gives that child.
    fn step_down(&mut self, search: &Search, id: NodeId) -> NodeId {
        let (tree, node) = (search.tree, search.tree.node(id));
        let children = node.children();
        let child = children.start + select(tree.nodes(children), node.visits(), &search.parameters);
        self.path.push(id);
        tree.for_each_step(tree.node(child).link(), |step| _ = self.play.step(step));
        child
    }

    /// Backs values up from the node at the end of the path, until that is `depth` long.
    fn climb(&mut self, Search { tree, parameters, .. }: &Search, mut below: NodeId, depth: usize) {
        for id in self.path.drain(depth..).rev() {
            let (node, child) = (tree.node(id), tree.node(std::mem::replace(&mut below, id)));
            let impression = child.impression();
            if impression.exists() && child.link().is_turn() {
                self.hindsight.learn(impression, child.value());
                for sibling in tree.nodes(node.children()) {
                    if impression.is_like(sibling.impression()) && sibling.visits() == 0 && sibling.link().is_turn() {
                        sibling.set_value(self.hindsight.value(sibling.impression(), parameters.hindsight));
                    }
                }
            }
            back_up(tree, node, parameters);
        }
    }

    fn expand(&mut self, search: &Search, leaf: &Node) {
        let (round, skip) = match leaf.link() {
            Link::Rest { round, skip } => (round, skip as usize),
            _ => (0, 0),
        };
        if round == ROUNDS {
            leaf.set_value(HOPELESS);
            return leaf.publish(0..0);
        }
        let Some(complete) = self.rank(search, round) else { return leaf.publish(0..0) };

        let (parameters, next_goal_wins) = (&search.parameters, self.play.next_goal_wins());
        // Near even odds, a value is half the log-odds.
        let penalty = parameters.repetition_penalty * if next_goal_wins { 1.0 } else { 0.5 };
        let kept_until = 4 * skip + FIRST_KEPT;
        self.ranking.keep_best(penalty, kept_until + 1);
        let Ranking { ranked, turns, .. } = &self.ranking;
        let (kept, next_best) = (&ranked[skip..kept_until.min(ranked.len())], ranked.get(kept_until));

        let situation = Situation::of(&self.play);
        let estimate = |&Ranked { merit, id, bounces }: &Ranked| {
            let odds = if next_goal_wins { merit } else { value::to_odds(merit.clamp(HOPELESS, -HOPELESS)) };
            let impression = situation.impression(odds, turns.end(id), bounces);
            (self.hindsight.value(impression, parameters.hindsight), impression)
        };
        let worth = |turn: &Ranked| match turn.merit {
            WON => (value::for_opponent(-WIN), Impression::default()),
            _ => estimate(turn),
        };
        let lower_ranked = next_best.map(|turn| (Link::Rest { round, skip: kept_until as u32 }, estimate(turn)));
        let unlisted = (!complete && skip == 0).then(|| {
            let best = kept.first().map_or(HOPELESS, |turn| estimate(turn).0);
            let value = (best - parameters.unlisted_penalty).max(HOPELESS);
            (Link::Rest { round: round + 1, skip: 0 }, (value, Impression::default()))
        });
        let count = kept.len() + usize::from(lower_ranked.is_some()) + usize::from(unlisted.is_some());
        let tree = search.tree;
        let Some(ids) = tree.allocate(count) else { return leaf.publish(0..0) };
        let link = |id: TurnId| match concedes(&self.play, turns.end(id)) {
            true => Link::Conceding(tree.store(turns.steps(id).into())),
            false => tree.link_for(|| turns.segments(id).map(|(_, step)| step)),
        };
        let children = kept.iter().map(|turn| (link(turn.id), worth(turn))).chain(lower_ranked).chain(unlisted);
        for (node, (link, (value, impression))) in tree.nodes(ids.clone()).iter().zip(children) {
            node.reset(link, value, impression);
        }
        if count == 0 {
            leaf.set_value(for_chooser(leaf, value::for_opponent(WIN)));
        }
        leaf.publish(ids);
        back_up(tree, leaf, &search.parameters);
    }

    /// Evaluates the turns that are new in a round, and says whether there are no others.
    /// `None` at a limit.
    fn rank(&mut self, search: &Search, round: u8) -> Option<bool> {
        let (play, ranking) = (&self.play, &mut self.ranking);
        let most = |round: u8| search.parameters.first_listed << (2 * round);
        let mut listed_before = 0;
        if round > 0 {
            ranking.list(play, most(round - 1));
            listed_before = ranking.turns.listed().len();
        }
        let complete = ranking.list(play, most(round));
        if !complete && round == 0 {
            ranking.turns.cover_every_end(&play.board);
        }
        let listed = ranking.turns.listed().len();
        for first in (listed_before..listed).step_by(BETWEEN_CHECKS) {
            let is_spent = || self.unreported_nodes >= search.budget.nodes_left() || search.budget.is_spent();
            if first > listed_before && round > 0 && is_spent() {
                return None;
            }
            let places = first..listed.min(first + BETWEEN_CHECKS);
            self.unreported_nodes += places.len();
            ranking.rank(play, search.race, places);
        }
        Some(complete)
    }
}

fn is_trunk(node: &Node) -> bool {
    node.visits() >= TRUNK_VISITS && !node.children().is_empty()
}

/// The place among its siblings of the child to visit.
fn select(children: &[Node], visits: u32, parameters: &Parameters) -> usize {
    let curiosity = parameters.exploration * value::rough_log2(visits as f32).sqrt();
    let mut best = (f32::NEG_INFINITY, 0);
    for (place, child) in children.iter().enumerate() {
        let busy = if child.is_claimed() { 2.0 } else { 0.0 };
        let value = child.value();
        let bonus = if value::is_proved(value) {
            value
        } else {
            curiosity * child.impression().appeal() / (child.visits() as f32 + FIRST_VISITS).sqrt()
        };
        let promise = value + bonus - busy;
        if promise > best.0 {
            best = (promise, place);
        }
    }
    best.1
}

fn back_up(tree: &Tree, node: &Node, parameters: &Parameters) {
    let children = tree.nodes(node.children());
    if children.is_empty() {
        return;
    }
    let (mut best, mut sum, mut weight) = (-WIN, 0.0, 0.0);
    for child in children {
        let value = child.value();
        best = if value > best { value } else { best };
        let visits = if value::is_proved(value) { 0.0 } else { child.visits() as f32 };
        sum += visits * value;
        weight += visits;
    }
    if !value::is_proved(best) {
        best += parameters.averaging * ((sum + best) / (weight + 1.0) - best);
    }
    node.set_value(for_chooser(node, best));
}

/// Turns the value for the mover in a node's position into the value for whoever chose that node.
fn for_chooser(node: &Node, value: f32) -> f32 {
    if node.link().hands_over() { value::for_opponent(value) } else { value }
}
