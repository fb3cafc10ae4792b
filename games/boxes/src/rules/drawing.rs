//! The position as shapes, and the next turn as taps: two dots for each line.

use std::collections::HashMap;

use quadrille_core::{Effect, Gesture, Lattice, Point, Scene, Shape, StepGraph, StepNode};

use super::grid::{Dot, Grid, Lines, dot_name};
use super::{Boxes, mover_at};

fn place(grid: Grid, (column, row): Dot) -> Point {
    [column as f32, (grid.height - row) as f32]
}

fn middle(grid: Grid, corner: Dot) -> Point {
    let [x, y] = place(grid, corner);
    [x + 0.5, y - 0.5]
}

fn gesture(grid: Grid, effect: Effect, dot: Dot) -> Gesture {
    Gesture { effect, at: place(grid, dot), name: dot_name(dot) }
}

pub fn scene(game: &Boxes) -> Scene {
    let grid = game.grid;
    let mut scene = Scene::new(grid.width as u32, grid.height as u32, Lattice::Points);
    scene.shapes.push(Shape::Ground { at: [0.0; 2], size: [grid.width as f32, grid.height as f32] });
    for &(line, ply) in &game.history {
        let [from, to] = grid.ends(line);
        scene.shapes.push(Shape::Stroke { from: place(grid, from), to: place(grid, to), seat: mover_at(ply), ply });
        if ply + 1 == game.ply {
            scene.last_turn.extend([gesture(grid, Effect::Pick, from), gesture(grid, Effect::Stroke, to)]);
            scene.last_seat = Some(mover_at(ply));
        }
    }
    scene.shapes.extend(grid.dots().map(|dot| Shape::Spot { at: place(grid, dot) }));
    let marks = game.owners.iter().map(|&(corner, seat)| Shape::Piece { at: middle(grid, corner), seat, out: false });
    scene.shapes.extend(marks);
    scene
}

/// The boxes that the mover can close at once.
pub fn overlay(game: &Boxes) -> Vec<Shape> {
    let open = game.grid.free(game.drawn).flat_map(|line| game.grid.boxes_with(4, game.drawn, line));
    open.map(|corner| Shape::Territory { at: middle(game.grid, corner), seat: game.mover() }).collect()
}

pub fn step_graph(game: &Boxes) -> StepGraph {
    let mut builder = GraphBuilder { grid: game.grid, start: game.drawn, nodes: Vec::new(), numbers: HashMap::new() };
    let mut graph = StepGraph::default();
    if game.grid.free(game.drawn).next().is_some() {
        builder.nodes.push(StepNode::default());
        builder.nodes[0].edges = builder.picks(game.drawn);
        (graph.nodes, graph.prompt) = (builder.nodes, Some("boxes-pick"));
    }
    graph
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pen {
    Down(Lines),
    OwesLine(Lines),
    Done,
}

struct GraphBuilder {
    grid: Grid,
    start: Lines,
    nodes: Vec<StepNode>,
    numbers: HashMap<(Dot, Pen), u32>,
}

impl GraphBuilder {
    fn picks(&mut self, drawn: Lines) -> Vec<(u32, String)> {
        let grid = self.grid;
        let open = grid.dots().filter(|dot| grid.free(drawn).any(|line| grid.ends(line).contains(dot)));
        open.map(|dot| (self.node(dot, Pen::Down(drawn)), String::new())).collect()
    }

    fn strokes(&mut self, from: Dot, drawn: Lines) -> Vec<(u32, String)> {
        let (grid, comma) = (self.grid, if drawn == self.start { "" } else { "," });
        let stroke = |line| {
            let ends = grid.ends(line);
            let to = ends[1 - ends.iter().position(|&end| end == from)?];
            let pen = if grid.goes_on(drawn, line) { Pen::OwesLine(drawn | 1 << line) } else { Pen::Done };
            Some((self.node(to, pen), format!("{comma}{}", grid.line_name(line))))
        };
        grid.free(drawn).filter_map(stroke).collect()
    }

    fn node(&mut self, dot: Dot, pen: Pen) -> u32 {
        if let Some(&number) = self.numbers.get(&(dot, pen)) {
            return number;
        }
        let (effect, prompt, edges) = match pen {
            Pen::Down(drawn) => (Effect::Pick, Some("boxes-draw"), self.strokes(dot, drawn)),
            Pen::OwesLine(drawn) => (Effect::Stroke, Some("boxes-again"), self.picks(drawn)),
            Pen::Done => (Effect::Stroke, None, Vec::new()),
        };
        let mut node = StepNode::new(gesture(self.grid, effect, dot));
        (node.prompt, node.edges, node.ends) = (prompt, edges, pen == Pen::Done);
        self.numbers.insert((dot, pen), self.nodes.len() as u32);
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }
}
