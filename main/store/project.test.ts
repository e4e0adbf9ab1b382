import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDir } from '../testing';
import { migrate, MIGRATIONS } from './migrations';
import { Project } from './project';
import { openDatabase } from './sqlite';

function open(dir, mode) {
  const project = Project.open(dir, mode);
  onTestFinished(() => project.close());
  return project;
}

test('a failed change leaves neither rows nor history', () => {
  const project = open(scratchDir(), 'create');
  project.change('test', 'First', (writer) => writer.set('recipeId', 1));
  const failing = (writer) => {
    writer.set('recipeId', 2);
    throw new Error('halfway');
  };
  expect(() => project.change('test', 'Second', failing)).toThrow('halfway');
  expect(project.setting('recipeId')).toBe(1);
  expect(project.database.prepare('SELECT summary FROM history').pluck().all()).toEqual(['First']);
  expect(() => project.database.exec('DELETE FROM history')).toThrow('append-only');
});

test('a second writer is refused, and a reader is not', () => {
  const dir = scratchDir();
  const first = open(dir, 'create');
  first.change('test', 'First', (writer) => writer.set('recipeId', 1));
  expect(() => Project.open(dir, 'open')).toThrow('open in another PoreLens');
  expect(open(dir, 'read').setting('recipeId')).toBe(1);
  first.close();
  expect(open(dir, 'open').setting('recipeId')).toBe(1);
});

test('a project from a newer version is refused', () => {
  const dir = scratchDir();
  const project = open(dir, 'create');
  project.database.pragma('user_version = 999');
  project.close();
  expect(() => Project.open(dir, 'open')).toThrow('newer PoreLens');
});

test('a migration that fails leaves the version before it', () => {
  const database = openDatabase(join(scratchDir(), 'project.sqlite'));
  expect(() => migrate(database, [...MIGRATIONS, 'CREATE TABLE later (id); NONSENSE'])).toThrow();
  expect(database.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length);
  expect(database.pragma('table_info(later)')).toEqual([]);
  database.close();
});
