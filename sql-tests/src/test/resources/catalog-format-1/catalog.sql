-- A catalog as format 1 wrote it. Every later release must open it, so it is never edited.
BEGIN TRANSACTION;
CREATE TABLE datasets (
  name TEXT PRIMARY KEY,
  project TEXT NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "datasets" VALUES('closed','close');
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
INSERT INTO "layouts" VALUES('84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0',0,'account','string',0,0,'Ledger account');
INSERT INTO "layouts" VALUES('84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0',1,'amount','decimal',9,2,'');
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
INSERT INTO "run_definitions" VALUES(1,0,'dataset','ledger','close.yaml',1,'ecc760d833f4adecca4d0241cd127e1f19fa8779ab33bf3284a2f4b4ce57138d');
INSERT INTO "run_definitions" VALUES(1,1,'project','close','close.yaml',8,'fdd94c8099a36ebeba0ff00f570062a27e3506d490e914bc39523e773bda96b5');
INSERT INTO "run_definitions" VALUES(2,0,'dataset','ledger','close.yaml',1,'ecc760d833f4adecca4d0241cd127e1f19fa8779ab33bf3284a2f4b4ce57138d');
INSERT INTO "run_definitions" VALUES(2,1,'project','close','close.yaml',8,'fdd94c8099a36ebeba0ff00f570062a27e3506d490e914bc39523e773bda96b5');
INSERT INTO "run_definitions" VALUES(3,0,'dataset','ledger','close.yaml',1,'ecc760d833f4adecca4d0241cd127e1f19fa8779ab33bf3284a2f4b4ce57138d');
INSERT INTO "run_definitions" VALUES(3,1,'project','close','close.yaml',8,'fdd94c8099a36ebeba0ff00f570062a27e3506d490e914bc39523e773bda96b5');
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
INSERT INTO "run_files" VALUES(1,0,0,'data/ledger.csv',53,'2027-01-04T04:59:44.714544977Z');
INSERT INTO "run_files" VALUES(2,0,0,'data/ledger.csv',53,'2027-01-04T04:59:44.714544977Z');
INSERT INTO "run_files" VALUES(3,0,0,'data/ledger.csv',53,'2027-01-04T05:00:08.588485393Z');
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
INSERT INTO "run_inputs" VALUES(1,0,0,'ledger',1,0,0,'2026-01-01','2026-02-01');
INSERT INTO "run_inputs" VALUES(2,0,0,'ledger',1,0,0,'2026-02-01','2026-03-01');
INSERT INTO "run_inputs" VALUES(3,0,0,'ledger',1,0,0,'2026-01-01','2026-02-01');
CREATE TABLE run_outputs (
  run INTEGER NOT NULL REFERENCES runs,
  operation INTEGER NOT NULL,
  destination TEXT,
  row_count INTEGER,  -- NULL unless it is known to have been published
  dataset TEXT,
  version INTEGER,
  PRIMARY KEY (run, operation)
) STRICT, WITHOUT ROWID;
INSERT INTO "run_outputs" VALUES(1,1,NULL,1,'closed',1);
INSERT INTO "run_outputs" VALUES(2,1,NULL,1,'closed',2);
INSERT INTO "run_outputs" VALUES(3,1,NULL,1,'closed',3);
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
INSERT INTO "runs" VALUES(1,'3c545699-30a6-449e-859a-c39cd8d4a911','close','2026-01',NULL,'2027-01-04T05:00:08.028972Z',4347194756265559198,'succeeded','2027-01-04T05:00:08.353Z',NULL);
INSERT INTO "runs" VALUES(2,'70bac466-7b8e-40ea-8067-73e9a460992d','close','2026-02',NULL,'2027-01-04T05:00:08.427011Z',8123020822354739434,'succeeded','2027-01-04T05:00:08.541080Z',NULL);
INSERT INTO "runs" VALUES(3,'12658bf6-1985-43f8-be65-814db6733758','close','2026-01',NULL,'2027-01-04T05:00:09.850564Z',1325619554436858872,'succeeded','2027-01-04T05:00:10.492108Z',NULL);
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
INSERT INTO "slices" VALUES('12658bf6-1985-43f8-be65-814db6733758',1,'closed',3,NULL,'2026-01','month','2026-01-01','2026-02-01','84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0',1,0);
INSERT INTO "slices" VALUES('3c545699-30a6-449e-859a-c39cd8d4a911',1,'closed',1,3,'2026-01','month','2026-01-01','2026-02-01','84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0',1,0);
INSERT INTO "slices" VALUES('70bac466-7b8e-40ea-8067-73e9a460992d',1,'closed',2,NULL,'2026-02','month','2026-02-01','2026-03-01','84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0',1,0);
CREATE TABLE state (
  revision TEXT NOT NULL,  -- random, and new whenever datasets, versions or slices change
  vacuums INTEGER NOT NULL
) STRICT;
INSERT INTO "state" VALUES('23d99437-fa2a-4424-9d61-448615ab047c',0);
CREATE TABLE texts (
  hash TEXT PRIMARY KEY,
  text TEXT NOT NULL
) STRICT;
INSERT INTO "texts" VALUES('ecc760d833f4adecca4d0241cd127e1f19fa8779ab33bf3284a2f4b4ce57138d','dataset:
  id: ledger
  temporal_mode: period
  columns:
    - {name: account, type: string, description: Ledger account}
    - {name: amount, type: decimal, precision: 9, scale: 2}
');
INSERT INTO "texts" VALUES('fdd94c8099a36ebeba0ff00f570062a27e3506d490e914bc39523e773bda96b5','project:
  id: close
  input: {dataset_id: ledger}
  operations:
    - {type: output, register_as_dataset: closed, columns: [account, amount]}
');
CREATE TABLE versions (
  dataset TEXT NOT NULL REFERENCES datasets,
  version INTEGER NOT NULL,
  id TEXT NOT NULL,
  layout TEXT NOT NULL,
  run_id TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (dataset, version)
) STRICT, WITHOUT ROWID;
INSERT INTO "versions" VALUES('closed',1,'71e7119b-5f9f-435b-906a-5a7d0bb7628c','84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0','3c545699-30a6-449e-859a-c39cd8d4a911','2027-01-04T05:00:08.311572Z');
INSERT INTO "versions" VALUES('closed',2,'6d465c5d-a62a-4ca6-966c-a9816206b1b6','84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0','70bac466-7b8e-40ea-8067-73e9a460992d','2027-01-04T05:00:08.516255Z');
INSERT INTO "versions" VALUES('closed',3,'01c1f57c-5de1-4eb7-ad20-6338edc322a8','84ef4aaca255364c4e7d521fd65f5c4cf3059b4f4a2c6363d41de62389a73ac0','12658bf6-1985-43f8-be65-814db6733758','2027-01-04T05:00:10.423590Z');
CREATE INDEX running ON runs (id) WHERE status = 'running';
COMMIT;
PRAGMA user_version = 1;
