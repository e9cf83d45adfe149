-- A checksum for each row of every other table, written in the same transaction as the row.
CREATE TABLE seals (
    key  INTEGER PRIMARY KEY, -- the table's number times 2^40, plus the row's id
    seal INTEGER NOT NULL     -- CRC-32 of the row's values
);

-- For a note on a battle, when and where that was. After an undo, another battle may take its number.
ALTER TABLE notes ADD COLUMN occasion TEXT;
