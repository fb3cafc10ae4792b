-- The same tables as in sqlite-1.sql.
CREATE TABLE streams (
    id TEXT COLLATE "C" PRIMARY KEY,
    version BIGINT NOT NULL,
    updated_ms BIGINT NOT NULL,
    room TEXT COLLATE "C",
    flag_at BIGINT,
    engine_to_move BOOLEAN NOT NULL
);
CREATE INDEX streams_by_room ON streams (room) WHERE room IS NOT NULL;
CREATE INDEX streams_by_flag ON streams (flag_at) WHERE flag_at IS NOT NULL;
CREATE INDEX streams_by_engine ON streams (id) WHERE engine_to_move;

CREATE TABLE events (
    stream TEXT COLLATE "C" NOT NULL REFERENCES streams ON DELETE CASCADE,
    version BIGINT NOT NULL,
    at_ms BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (stream, version)
);

CREATE TABLE play_time (now_ms BIGINT NOT NULL, beat_ms BIGINT NOT NULL);
INSERT INTO play_time VALUES (0, 0);
