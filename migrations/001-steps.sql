-- Designs, rule files and battlefields, each kept once.
CREATE TABLE documents (
    id   INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE, -- SHA-256 of the body
    body TEXT NOT NULL
);

-- Campaign states, as zlib-compressed JSON. All the steps of one battle share a row.
CREATE TABLE states (
    id   INTEGER PRIMARY KEY,
    body BLOB NOT NULL
);

-- The tree of all that was ever done. A row is never changed or deleted.
CREATE TABLE steps (
    id     INTEGER PRIMARY KEY,
    parent INTEGER REFERENCES steps,
    depth  INTEGER NOT NULL,
    answer TEXT NOT NULL, -- JSON
    design INTEGER NOT NULL REFERENCES documents,
    rules  INTEGER NOT NULL REFERENCES documents,
    fields INTEGER NOT NULL REFERENCES documents,
    state  INTEGER NOT NULL REFERENCES states,
    battle BLOB -- the battle in progress, as zlib-compressed JSON
);

-- The branch being played, with the steps that Redo would bring back. It makes undo one lookup at any depth.
CREATE TABLE line (
    depth INTEGER PRIMARY KEY,
    step  INTEGER NOT NULL REFERENCES steps
);

-- Every line of play. The tip and the head of the one being played are in `line` and `campaign`.
CREATE TABLE branches (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    notebook INTEGER NOT NULL, -- its own id, or for undone steps that were set aside, that of their branch
    tip      INTEGER NOT NULL REFERENCES steps,
    head     INTEGER NOT NULL
);

CREATE TABLE campaign (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    seed TEXT NOT NULL,
    head INTEGER NOT NULL, -- a depth in `line`
    branch INTEGER NOT NULL
);

-- How things stood as each turn ended, even in the middle of a step. Turn 0 is the start.
CREATE TABLE turns (
    id        INTEGER PRIMARY KEY,
    step      INTEGER NOT NULL REFERENCES steps,
    turn      INTEGER NOT NULL,
    date      TEXT NOT NULL,    -- JSON
    state     INTEGER NOT NULL REFERENCES states,
    strengths TEXT NOT NULL,    -- JSON, one for each side
    told      INTEGER NOT NULL, -- how many of the step's events had happened
    battles   INTEGER NOT NULL  -- how many battles had been fought
);
CREATE INDEX turns_by_turn ON turns (turn);

-- Photographs, as JPEG, each kept once.
CREATE TABLE pictures (
    id     INTEGER PRIMARY KEY,
    hash   BLOB NOT NULL UNIQUE,
    width  INTEGER NOT NULL,
    height INTEGER NOT NULL,
    body   BLOB NOT NULL
);

-- The player's notes and photographs. They are not steps, so that Undo never takes one away.
CREATE TABLE notes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    notebook INTEGER NOT NULL,
    kind     TEXT NOT NULL CHECK (kind IN ('turn', 'battle', 'unit')),
    subject  INTEGER NOT NULL,
    text     TEXT NOT NULL,
    picture  INTEGER REFERENCES pictures
);

-- The player's own words, in place of the sentence that tells of so many events from a mark on.
CREATE TABLE rewrites (
    mark   INTEGER PRIMARY KEY,
    covers INTEGER NOT NULL,
    text   TEXT NOT NULL
);

-- What each step brought about on the campaign map.
CREATE TABLE events (
    id   INTEGER PRIMARY KEY,
    step INTEGER NOT NULL REFERENCES steps,
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL, -- JSON
    origin INTEGER -- the event that a what-if copied it from
);
CREATE INDEX events_by_step ON events (step);
CREATE INDEX events_by_turn ON events (turn);
CREATE INDEX battle_events ON events (id) WHERE kind IN ('battle', 'corrected');

-- What each step brought about in a battle, as zlib-compressed JSON.
CREATE TABLE blows (
    battle INTEGER NOT NULL,
    step   INTEGER NOT NULL REFERENCES steps,
    body   BLOB NOT NULL,
    PRIMARY KEY (battle, step)
);

-- The steps up to the head.
CREATE VIEW played AS
SELECT steps.* FROM steps
CROSS JOIN line ON line.depth = steps.depth AND line.step = steps.id
WHERE steps.depth <= (SELECT head FROM campaign);

CREATE VIEW history AS
SELECT events.*, coalesce(origin, events.id) AS mark, played.rules FROM events CROSS JOIN played ON played.id = events.step;

-- Each battle, with its outcome as last corrected.
CREATE VIEW fought AS
SELECT turn, json_set(body, '$.event.outcome', json((
           SELECT latest.body -> '$.event.outcome' FROM history AS latest
           WHERE latest.kind IN ('battle', 'corrected') AND latest.body ->> '$.event.number' = history.body ->> '$.event.number'
           ORDER BY latest.id DESC LIMIT 1))) AS body
FROM history WHERE kind = 'battle';

CREATE VIEW battles AS
SELECT body ->> '$.event.number'                           AS number,
       turn,
       body ->> '$.date'                                   AS date,
       body ->> '$.event.engagement.name'                  AS name,
       body ->> '$.event.engagement.place'                 AS place,
       body ->> '$.event.engagement.forces.attacker.name'  AS attacker,
       body ->> '$.event.engagement.forces.defender.name'  AS defender,
       body ->> '$.event.outcome.verdict.result'           AS result
FROM fought;

-- Each unit in each battle.
CREATE VIEW units AS
SELECT body ->> '$.event.number'      AS battle,
       force.key                      AS role,
       unit.value ->> '$.name'        AS name,
       unit.value ->> '$.type'        AS type,
       unit.value ->> '$.strength'    AS strength_before,
       body -> '$.event.outcome.remains'
            -> (unit.key + iif(force.key = 'defender', json_array_length(body, '$.event.engagement.forces.attacker.units'), 0))
            ->> '$.strength'          AS strength_after
FROM fought, json_each(body, '$.event.engagement.forces') AS force, json_each(force.value, '$.units') AS unit;

CREATE VIEW moves AS
SELECT turn,
       body ->> '$.date'                 AS date,
       kind,
       body ->> '$.event.formation.name' AS formation,
       body ->> '$.event.from.name'      AS origin,
       body ->> '$.event.to.name'        AS destination
FROM history WHERE kind IN ('marched', 'attacked', 'retreated', 'repulsed', 'arrived', 'stationed');
