-- Each node's public rooms, in the room protocol's encoding, so that every node can list them all.
CREATE TABLE public_rooms (node TEXT PRIMARY KEY, protocol BIGINT NOT NULL, rooms BYTEA NOT NULL, seen BIGINT NOT NULL);

CREATE INDEX used_challenges_by_age ON used_challenges (created);
