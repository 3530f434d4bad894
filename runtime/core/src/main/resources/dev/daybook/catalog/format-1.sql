-- Format 1 of the catalog. Workspaces hold it as it stands: a change goes into the script of a new format.
-- Times are ISO 8601 in UTC, days are ISO 8601, and a range of days leaves out its end.

CREATE TABLE state (
  revision TEXT NOT NULL,  -- random, and new whenever datasets, versions or slices change
  vacuums INTEGER NOT NULL
) STRICT;
INSERT INTO state VALUES ('', 0);

CREATE TABLE datasets (
  name TEXT PRIMARY KEY,
  project TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE layouts (
  layout TEXT NOT NULL,  -- names a list of columns, which versions and slices share
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  type TEXT NOT NULL,
  precision INTEGER NOT NULL,
  scale INTEGER NOT NULL,
  description TEXT NOT NULL,
  PRIMARY KEY (layout, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE versions (
  dataset TEXT NOT NULL REFERENCES datasets,
  version INTEGER NOT NULL,
  id TEXT NOT NULL,
  layout TEXT NOT NULL,
  run_id TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (dataset, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE slices (
  run_id TEXT NOT NULL,
  operation INTEGER NOT NULL,
  dataset TEXT NOT NULL REFERENCES datasets,
  added_in INTEGER NOT NULL,  -- the first version that shows it
  dropped_in INTEGER,         -- the first later version that does not
  period TEXT,                -- this and the next three are NULL in a snapshot
  period_level TEXT,
  period_start TEXT,
  period_end TEXT,
  layout TEXT NOT NULL,
  row_count INTEGER NOT NULL,
  includes_deleted INTEGER NOT NULL,
  PRIMARY KEY (run_id, operation)
) STRICT, WITHOUT ROWID;

CREATE TABLE runs (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  period TEXT,
  as_of TEXT,
  started_at TEXT NOT NULL,
  row_id_prefix INTEGER NOT NULL,
  status TEXT NOT NULL,
  finished_at TEXT,
  error TEXT
) STRICT;
CREATE INDEX running ON runs (id) WHERE status = 'running';

CREATE TABLE texts (
  hash TEXT PRIMARY KEY,
  text TEXT NOT NULL
) STRICT;

CREATE TABLE run_definitions (
  run INTEGER NOT NULL REFERENCES runs,
  position INTEGER NOT NULL,
  kind TEXT NOT NULL,
  id TEXT NOT NULL,
  file TEXT NOT NULL,
  line INTEGER NOT NULL,
  hash TEXT NOT NULL REFERENCES texts,
  PRIMARY KEY (run, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE run_inputs (
  run INTEGER NOT NULL REFERENCES runs,
  position INTEGER NOT NULL,
  operation INTEGER NOT NULL,
  dataset TEXT NOT NULL,
  version INTEGER,  -- NULL if the rows were in no version
  registered INTEGER NOT NULL,
  pinned INTEGER NOT NULL,
  read_start TEXT,  -- both NULL if all periods were read
  read_end TEXT,
  PRIMARY KEY (run, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE run_files (
  run INTEGER NOT NULL,
  input INTEGER NOT NULL,
  position INTEGER NOT NULL,
  path TEXT NOT NULL,
  size INTEGER NOT NULL,
  modified_at TEXT NOT NULL,
  PRIMARY KEY (run, input, position),
  FOREIGN KEY (run, input) REFERENCES run_inputs
) STRICT, WITHOUT ROWID;

CREATE TABLE run_outputs (
  run INTEGER NOT NULL REFERENCES runs,
  operation INTEGER NOT NULL,
  destination TEXT,
  row_count INTEGER,  -- NULL unless it is known to have been published
  dataset TEXT,
  version INTEGER,
  PRIMARY KEY (run, operation)
) STRICT, WITHOUT ROWID;
