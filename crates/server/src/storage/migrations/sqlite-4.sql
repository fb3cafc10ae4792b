-- 1 for a live game that anybody may watch, and 2 once it is over.
ALTER TABLE streams ADD COLUMN shown INTEGER;
CREATE INDEX streams_by_showing ON streams (shown, updated_ms, id) WHERE shown IS NOT NULL;

-- `listed` is whether others see them in the table of ratings and in profiles. A club's pupils begin unlisted.
ALTER TABLE people ADD COLUMN pupil INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;
UPDATE people SET pupil = 1, listed = 0 WHERE EXISTS (
    SELECT 1 FROM places JOIN events ON events.stream = places.stream WHERE person = people.id AND standing = 5
    AND body LIKE '%"type":"enrol"%' AND body LIKE '%"person":"' || people.id || '"%');

-- Who plays a rated game, until its result is counted. `halves` is their score, in half points, once it has ended.
CREATE TABLE rated_seats (
    stream TEXT NOT NULL REFERENCES streams ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    kind TEXT NOT NULL,
    opposing_level INTEGER,
    halves INTEGER,
    ended_ms INTEGER,
    PRIMARY KEY (stream, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX rated_seats_by_person ON rated_seats (person, ended_ms);
CREATE INDEX rated_seats_by_end ON rated_seats (ended_ms, stream) WHERE ended_ms IS NOT NULL;

-- One row, which whatever changes ratings moves on first: see rating/count.rs.
CREATE TABLE tally (counted INTEGER NOT NULL, revision INTEGER NOT NULL) STRICT;
INSERT INTO tally VALUES (0, 0);

-- Each person's counted games. The last three columns are their rating after it.
CREATE TABLE results (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    number INTEGER NOT NULL,
    stream TEXT NOT NULL,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    ended_ms INTEGER NOT NULL,
    halves INTEGER NOT NULL,
    opponent TEXT REFERENCES people ON DELETE SET NULL,
    opposing_level INTEGER,
    opposing_rating REAL NOT NULL,
    opposing_deviation REAL NOT NULL,
    gain REAL NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    PRIMARY KEY (person, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_stream ON results (stream);
CREATE INDEX results_by_opponent ON results (opponent) WHERE opponent IS NOT NULL;

CREATE TABLE ratings (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    kind TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (person, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_height ON ratings (kind, rating);


-- `terms` is JSON, and the same text for like challenges. `ends_ms` is when it lapses, or when it was closed.
CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    maker TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    target TEXT REFERENCES people ON DELETE CASCADE,
    kind TEXT NOT NULL,
    terms TEXT NOT NULL,
    live INTEGER NOT NULL,
    bots INTEGER NOT NULL,
    watch INTEGER NOT NULL,
    made_ms INTEGER NOT NULL,
    ends_ms INTEGER NOT NULL,
    state TEXT NOT NULL,
    taker TEXT REFERENCES people ON DELETE SET NULL,
    game TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX challenges_by_end ON challenges (state, ends_ms);
CREATE INDEX challenges_by_maker ON challenges (maker, state);
CREATE INDEX challenges_by_target ON challenges (target) WHERE target IS NOT NULL;
CREATE INDEX challenges_by_taker ON challenges (taker) WHERE taker IS NOT NULL;

CREATE TABLE blocks (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    blocked TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    made_ms INTEGER NOT NULL,
    PRIMARY KEY (person, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Those whom the host has barred.
CREATE TABLE barred (
    person TEXT PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    made_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The studies that people share: see share.rs. `record` is JSON.
CREATE TABLE studies (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    title TEXT,
    changed_ms INTEGER NOT NULL,
    size INTEGER NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (person, name)
) STRICT;

-- The server's one key for Web Push. `shown` is its public half.
CREATE TABLE push_key (id INTEGER PRIMARY KEY, secret TEXT NOT NULL, shown TEXT NOT NULL) STRICT;

-- The devices that get notifications.
CREATE TABLE subscriptions (
    device TEXT PRIMARY KEY REFERENCES keys ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    language TEXT NOT NULL
) STRICT;

-- When a seat of a live game was last heard from, in play time: see game/presence.rs. It is not restored.
CREATE TABLE presence (
    stream TEXT NOT NULL,
    seat INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    back_at INTEGER NOT NULL,
    hung_up INTEGER NOT NULL,
    delay_ms INTEGER NOT NULL,
    PRIMARY KEY (stream, seat)
) STRICT, WITHOUT ROWID;

-- The explorer's index of shown games, each as of one version of its stream: see explorer/index.rs.
CREATE TABLE explored_games (
    stream TEXT PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    version INTEGER NOT NULL,
    score TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- `name` is a hash of the name, and `holder` is the seat's key.
CREATE TABLE explored_seats (
    stream TEXT NOT NULL REFERENCES explored_games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name INTEGER,
    holder TEXT NOT NULL,
    ended_ms INTEGER NOT NULL,
    PRIMARY KEY (stream, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX explored_seats_by_name ON explored_seats (name, ended_ms, stream);

CREATE TABLE explored_turns (
    position INTEGER NOT NULL,
    ended_ms INTEGER NOT NULL,
    stream TEXT NOT NULL REFERENCES explored_games ON DELETE CASCADE,
    ply INTEGER NOT NULL,
    turn TEXT NOT NULL,
    rating INTEGER NOT NULL,
    PRIMARY KEY (position, ended_ms, stream)
) STRICT, WITHOUT ROWID;
CREATE INDEX explored_turns_by_stream ON explored_turns (stream);
