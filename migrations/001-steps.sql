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

CREATE TABLE campaign (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    seed TEXT NOT NULL,
    head INTEGER NOT NULL -- a depth in `line`
);

-- What each step brought about on the campaign map.
CREATE TABLE events (
    id   INTEGER PRIMARY KEY,
    step INTEGER NOT NULL REFERENCES steps,
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL -- JSON
);
CREATE INDEX events_by_turn ON events (turn);
CREATE INDEX battle_events ON events (id) WHERE kind = 'battle';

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
SELECT events.*, played.rules FROM events CROSS JOIN played ON played.id = events.step;

CREATE VIEW battles AS
SELECT body ->> '$.event.number'                           AS number,
       turn,
       body ->> '$.date'                                   AS date,
       body ->> '$.event.engagement.name'                  AS name,
       body ->> '$.event.engagement.place'                 AS place,
       body ->> '$.event.engagement.forces.attacker.name'  AS attacker,
       body ->> '$.event.engagement.forces.defender.name'  AS defender,
       body ->> '$.event.outcome.verdict.result'           AS result
FROM history WHERE kind = 'battle';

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
FROM history, json_each(body, '$.event.engagement.forces') AS force, json_each(force.value, '$.units') AS unit
WHERE kind = 'battle';

CREATE VIEW moves AS
SELECT turn,
       body ->> '$.date'                 AS date,
       kind,
       body ->> '$.event.formation.name' AS formation,
       body ->> '$.event.from.name'      AS origin,
       body ->> '$.event.to.name'        AS destination
FROM history WHERE kind IN ('marched', 'attacked', 'retreated', 'repulsed', 'arrived', 'stationed');
