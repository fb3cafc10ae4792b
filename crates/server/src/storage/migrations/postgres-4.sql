-- As in sqlite-4.sql.
ALTER TABLE streams ADD COLUMN shown BIGINT;
CREATE INDEX streams_by_showing ON streams (shown, updated_ms, id) WHERE shown IS NOT NULL;

ALTER TABLE people ADD COLUMN pupil BIGINT NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN bot BIGINT NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN listed BIGINT NOT NULL DEFAULT 1;
UPDATE people SET pupil = 1, listed = 0 WHERE EXISTS (
    SELECT 1 FROM places JOIN events ON events.stream = places.stream WHERE person = people.id AND standing = 5
    AND body LIKE '%"type":"enrol"%' AND body LIKE '%"person":"' || people.id || '"%');

CREATE TABLE rated_seats (
    stream TEXT COLLATE "C" NOT NULL REFERENCES streams ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    person TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    kind TEXT NOT NULL,
    opposing_level BIGINT,
    halves BIGINT,
    ended_ms BIGINT,
    PRIMARY KEY (stream, seat)
);
CREATE INDEX rated_seats_by_person ON rated_seats (person, ended_ms);
CREATE INDEX rated_seats_by_end ON rated_seats (ended_ms, stream) WHERE ended_ms IS NOT NULL;

CREATE TABLE tally (counted BIGINT NOT NULL, revision BIGINT NOT NULL);
INSERT INTO tally VALUES (0, 0);

CREATE TABLE results (
    person TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    number BIGINT NOT NULL,
    stream TEXT COLLATE "C" NOT NULL,
    seat BIGINT NOT NULL,
    kind TEXT NOT NULL,
    ended_ms BIGINT NOT NULL,
    halves BIGINT NOT NULL,
    opponent TEXT COLLATE "C" REFERENCES people ON DELETE SET NULL,
    opposing_level BIGINT,
    opposing_rating DOUBLE PRECISION NOT NULL,
    opposing_deviation DOUBLE PRECISION NOT NULL,
    gain DOUBLE PRECISION NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (person, number)
);
CREATE INDEX results_by_stream ON results (stream);
CREATE INDEX results_by_opponent ON results (opponent) WHERE opponent IS NOT NULL;

CREATE TABLE ratings (
    person TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    kind TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (person, kind)
);
CREATE INDEX ratings_by_height ON ratings (kind, rating);


CREATE TABLE challenges (
    id TEXT COLLATE "C" PRIMARY KEY,
    maker TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    target TEXT COLLATE "C" REFERENCES people ON DELETE CASCADE,
    kind TEXT NOT NULL,
    terms TEXT NOT NULL,
    live BIGINT NOT NULL,
    bots BIGINT NOT NULL,
    watch BIGINT NOT NULL,
    made_ms BIGINT NOT NULL,
    ends_ms BIGINT NOT NULL,
    state TEXT NOT NULL,
    taker TEXT COLLATE "C" REFERENCES people ON DELETE SET NULL,
    game TEXT
);
CREATE INDEX challenges_by_end ON challenges (state, ends_ms);
CREATE INDEX challenges_by_maker ON challenges (maker, state);
CREATE INDEX challenges_by_target ON challenges (target) WHERE target IS NOT NULL;
CREATE INDEX challenges_by_taker ON challenges (taker) WHERE taker IS NOT NULL;

CREATE TABLE blocks (
    person TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    blocked TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    made_ms BIGINT NOT NULL,
    PRIMARY KEY (person, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE barred (
    person TEXT COLLATE "C" PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    made_ms BIGINT NOT NULL
);

CREATE TABLE studies (
    id TEXT COLLATE "C" PRIMARY KEY,
    person TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT COLLATE "C" NOT NULL,
    title TEXT,
    changed_ms BIGINT NOT NULL,
    size BIGINT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (person, name)
);

CREATE TABLE push_key (id BIGINT PRIMARY KEY, secret TEXT NOT NULL, shown TEXT NOT NULL);

CREATE TABLE subscriptions (
    device TEXT COLLATE "C" PRIMARY KEY REFERENCES keys ON DELETE CASCADE,
    endpoint TEXT COLLATE "C" NOT NULL UNIQUE,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    language TEXT NOT NULL
);

CREATE TABLE presence (
    stream TEXT COLLATE "C" NOT NULL,
    seat BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    back_at BIGINT NOT NULL,
    hung_up BIGINT NOT NULL,
    delay_ms BIGINT NOT NULL,
    PRIMARY KEY (stream, seat)
);

CREATE TABLE explored_games (
    stream TEXT COLLATE "C" PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    version BIGINT NOT NULL,
    score TEXT NOT NULL
);

CREATE TABLE explored_seats (
    stream TEXT COLLATE "C" NOT NULL REFERENCES explored_games ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    name BIGINT,
    holder TEXT COLLATE "C" NOT NULL,
    ended_ms BIGINT NOT NULL,
    PRIMARY KEY (stream, seat)
);
CREATE INDEX explored_seats_by_name ON explored_seats (name, ended_ms, stream);

CREATE TABLE explored_turns (
    position BIGINT NOT NULL,
    ended_ms BIGINT NOT NULL,
    stream TEXT COLLATE "C" NOT NULL REFERENCES explored_games ON DELETE CASCADE,
    ply BIGINT NOT NULL,
    turn TEXT NOT NULL,
    rating BIGINT NOT NULL,
    PRIMARY KEY (position, ended_ms, stream)
);
CREATE INDEX explored_turns_by_stream ON explored_turns (stream);
