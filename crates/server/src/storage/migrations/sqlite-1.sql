-- A stream is a game or a room. Its row repeats only what must be found without reading events.
CREATE TABLE streams (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    updated_ms INTEGER NOT NULL,
    room TEXT,
    flag_at INTEGER,
    engine_to_move INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX streams_by_room ON streams (room) WHERE room IS NOT NULL;
CREATE INDEX streams_by_flag ON streams (flag_at) WHERE flag_at IS NOT NULL;
CREATE INDEX streams_by_engine ON streams (updated_ms) WHERE engine_to_move;

CREATE TABLE events (
    stream TEXT NOT NULL REFERENCES streams ON DELETE CASCADE,
    version INTEGER NOT NULL,
    at_ms INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (stream, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE play_time (now_ms INTEGER NOT NULL, beat_ms INTEGER NOT NULL) STRICT;
INSERT INTO play_time VALUES (0, 0);
