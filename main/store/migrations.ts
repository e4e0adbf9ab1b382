import { InputError } from '../../native/input-error';
import type { Database } from './sqlite';

/**
 * Migration n takes a project from version n − 1 to n. Never edit one that has been released.
 * The declared types JSON_TEXT and BOOLEAN tell `Rows` how to convert a column.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE history (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, person TEXT NOT NULL, action TEXT NOT NULL, summary TEXT NOT NULL,
    rows TEXT NOT NULL, hash TEXT NOT NULL
  );
  CREATE TRIGGER history_is_never_edited BEFORE UPDATE ON history BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
  CREATE TRIGGER history_is_never_cut BEFORE DELETE ON history BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;

  CREATE TABLE settings (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, value JSON_TEXT);
  CREATE TABLE recipes (id INTEGER PRIMARY KEY, name TEXT NOT NULL, version INTEGER NOT NULL, settings JSON_TEXT NOT NULL);
  CREATE TABLE models (id INTEGER PRIMARY KEY, origin TEXT NOT NULL, file TEXT NOT NULL, card JSON_TEXT NOT NULL,
    classes JSON_TEXT NOT NULL, reportFile TEXT, labelIds JSON_TEXT NOT NULL, recipeId INTEGER REFERENCES recipes,
    subject TEXT NOT NULL, at TEXT NOT NULL, person TEXT NOT NULL);
  CREATE TABLE micrographs (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, sha256 TEXT NOT NULL, file TEXT,
    width INTEGER NOT NULL, height INTEGER NOT NULL, fileScale JSON_TEXT, analysisId INTEGER, predictionId INTEGER,
    partId INTEGER, removed BOOLEAN NOT NULL);
  CREATE TABLE analyses (id INTEGER PRIMARY KEY, micrographId INTEGER NOT NULL REFERENCES micrographs,
    recipeId INTEGER NOT NULL REFERENCES recipes, algorithmVersion INTEGER NOT NULL, scale JSON_TEXT,
    adjustments JSON_TEXT NOT NULL, summary JSON_TEXT NOT NULL, file TEXT NOT NULL, areasPx BLOB NOT NULL);
  CREATE TABLE predictions (id INTEGER PRIMARY KEY, analysisId INTEGER NOT NULL REFERENCES analyses,
    modelId INTEGER NOT NULL REFERENCES models, classes BLOB NOT NULL, confidences BLOB NOT NULL, flags BLOB NOT NULL);
  CREATE TABLE labels (id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, micrographId INTEGER REFERENCES micrographs,
    analysisId INTEGER REFERENCES analyses, scanId INTEGER, defect INTEGER, place BLOB, class TEXT, person TEXT NOT NULL,
    at TEXT NOT NULL, queue TEXT NOT NULL, suggestion TEXT, undone BOOLEAN NOT NULL);
  CREATE TABLE labelLinks (id INTEGER PRIMARY KEY, analysisId INTEGER NOT NULL REFERENCES analyses, links JSON_TEXT NOT NULL);
  CREATE TABLE featureTables (id INTEGER PRIMARY KEY, name TEXT NOT NULL, file TEXT NOT NULL, count INTEGER NOT NULL);
  CREATE TABLE builds (id INTEGER PRIMARY KEY, name TEXT NOT NULL, machine TEXT NOT NULL, alloy TEXT NOT NULL,
    powderLot TEXT NOT NULL, gasFlow TEXT NOT NULL, date TEXT NOT NULL, notes TEXT NOT NULL, removed BOOLEAN NOT NULL);
  CREATE TABLE parts (id INTEGER PRIMARY KEY, buildId INTEGER NOT NULL REFERENCES builds, name TEXT NOT NULL,
    parameters JSON_TEXT NOT NULL, removed BOOLEAN NOT NULL);
  CREATE TABLE scans (id INTEGER PRIMARY KEY, name TEXT NOT NULL, sha256 TEXT NOT NULL, original TEXT, stack JSON_TEXT,
    file TEXT NOT NULL, summary JSON_TEXT NOT NULL, rule JSON_TEXT NOT NULL, modelId INTEGER REFERENCES models,
    predicted BLOB, partId INTEGER REFERENCES parts, removed BOOLEAN NOT NULL);
  CREATE TABLE sensorRuns (id INTEGER PRIMARY KEY, buildId INTEGER NOT NULL REFERENCES builds, folder TEXT NOT NULL,
    cacheKey TEXT NOT NULL, layout JSON_TEXT, layerUm REAL NOT NULL, layers JSON_TEXT NOT NULL, firstLayer INTEGER NOT NULL,
    rowCount INTEGER NOT NULL, notes JSON_TEXT NOT NULL, regions JSON_TEXT NOT NULL, border JSON_TEXT);
  CREATE TABLE alignments (id INTEGER PRIMARY KEY, partId INTEGER NOT NULL REFERENCES parts,
    scanId INTEGER NOT NULL REFERENCES scans, transform JSON_TEXT NOT NULL, method TEXT NOT NULL, residualMm REAL);
  CREATE TABLE trials (id INTEGER PRIMARY KEY, dataKey TEXT NOT NULL, spec JSON_TEXT NOT NULL, result JSON_TEXT, notes JSON_TEXT NOT NULL);
  CREATE TABLE voxelModels (id INTEGER PRIMARY KEY, spec JSON_TEXT NOT NULL, file TEXT NOT NULL, partIds JSON_TEXT NOT NULL);
  CREATE TABLE screenings (id INTEGER PRIMARY KEY, runId INTEGER NOT NULL REFERENCES sensorRuns,
    modelId INTEGER NOT NULL REFERENCES voxelModels, file TEXT NOT NULL, parts JSON_TEXT NOT NULL);
  CREATE TABLE audits (id INTEGER PRIMARY KEY, at TEXT NOT NULL, seed INTEGER NOT NULL, builds TEXT NOT NULL,
    models JSON_TEXT NOT NULL, analysisIds JSON_TEXT NOT NULL, populations JSON_TEXT NOT NULL, trained INTEGER NOT NULL,
    items JSON_TEXT NOT NULL, isFinished BOOLEAN NOT NULL);
  CREATE TABLE opinions (id INTEGER PRIMARY KEY, auditId INTEGER NOT NULL REFERENCES audits, item INTEGER NOT NULL,
    class TEXT NOT NULL, reason TEXT, person TEXT NOT NULL, at TEXT NOT NULL);
  CREATE TABLE fieldReadings (id INTEGER PRIMARY KEY, analysisId INTEGER NOT NULL REFERENCES analyses,
    box JSON_TEXT NOT NULL, missed JSON_TEXT NOT NULL, person TEXT NOT NULL, at TEXT NOT NULL);
  CREATE TABLE criteria (id INTEGER PRIMARY KEY, name TEXT NOT NULL, version INTEGER NOT NULL, criteria JSON_TEXT NOT NULL);
  CREATE TABLE reports (id INTEGER PRIMARY KEY, title TEXT NOT NULL, scope JSON_TEXT, fingerprint TEXT NOT NULL,
    file TEXT NOT NULL, sections JSON_TEXT NOT NULL, person TEXT NOT NULL, role TEXT NOT NULL, at TEXT NOT NULL);
  `,
];

export function versionOf(database: Database): number {
  const version = database.pragma('user_version', { simple: true }) as number;
  if (version > MIGRATIONS.length)
    throw new InputError(
      'This project was saved by a newer PoreLens. Update PoreLens to open it. Nothing was changed.',
    );
  return version;
}

/** Each step is one transaction, so a crash leaves the project whole at one version or the next. */
export function migrate(database: Database, migrations = MIGRATIONS): void {
  const from = versionOf(database);
  migrations.slice(from).forEach((sql, step) => {
    database.transaction(() => {
      database.exec(sql);
      database.pragma(`user_version = ${from + step + 1}`);
    })();
  });
}
