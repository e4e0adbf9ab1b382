import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { unionAll } from '../../../native/imaging/runs';
import { concatenate } from '../../../native/parallel';
import { centreMm, findPatches, patchFinder } from '../../../native/voxels/plate';
import { NM_PER_MM, PLATE_CELL_NM } from '../../../native/voxels/points';
import { explain } from '../../formats/file-errors';
import type { PointLayout } from '../../formats/layer-head';
import { listLayers, missingLayerNotes, type LayerFiles } from '../../formats/layer-folder';
import { sha256 } from '../../formats/stored-files';
import type { Job } from '../../jobs/jobs';
import type { Project } from '../../store/project';
import type { VoxelModelRow } from '../../store/tables';
import type { SlabMap } from '../../workers/watch';

const POLL_MS = 80;
/** A file counts as written once it ends in a newline and has kept its size this long. If it grows after all, it is read again. */
const SETTLE_MS = 300;

interface WatchRequest {
  folder: string;
  layerUm: number;
  layout: PointLayout | null;
  /** Of a part's expected count of pores. */
  limit: number;
}

interface Alert {
  part: string;
  layer: number;
  expectedPores: number;
}

async function endsInNewline({ path, bytes }: LayerFiles['files'][number]): Promise<boolean> {
  const file = await open(path);
  return bytes > 0 && (await file.read(Buffer.alloc(1), 0, 1, bytes - 1).finally(() => file.close())).buffer[0] === 10;
}

/** Follows a running build, slab by slab. */
export class Watcher {
  lastLayer: number | null = null;
  parts: { name: string; expectedPores: number }[] = [];
  readonly alerts: Alert[] = [];
  readonly notes = new Set<string>();
  isRunning = true;
  private readonly slabs = new Map<number, { signature: string; map: SlabMap | null }>();
  private readonly seenSince = new Map<string, number>();
  private readonly alerted: [number, number][] = [];

  constructor(
    private readonly project: Project,
    private readonly model: VoxelModelRow,
    readonly request: WatchRequest,
  ) {}

  /** Runs until the job is cancelled. */
  async follow(job: Job, onUpdate: (watcher: Watcher, alerts: Alert[]) => void): Promise<void> {
    const { folder, layerUm, layout } = this.request;
    const cacheDir = join(this.project.dir, 'cache', 'watched', sha256(folder).slice(0, 16));
    const screenSlab = (layers: LayerFiles[]): Promise<SlabMap | null> =>
      job.run('screenSlab', {
        source: { cacheDir, layout, layerUm, layers },
        projectDir: this.project.dir,
        modelFile: this.model.file,
      });
    const slabOf = ({ number }: LayerFiles): number =>
      Math.floor(Math.round(number * layerUm * 1000) / Math.round(this.model.spec.sizeMm * NM_PER_MM));
    try {
      await rm(cacheDir, { recursive: true, force: true });
      await screenSlab([]);
      for (;;) {
        // A network folder may vanish for a moment, and a file may be renamed while it is listed.
        const layers = await this.writtenLayers().catch((error: unknown) => (this.notes.add(explain(error)), []));
        for (const slab of new Set(layers.map(slabOf))) {
          const own = layers.filter((layer) => slabOf(layer) === slab || slabOf(layer) === slab - 1);
          const signature = JSON.stringify(own);
          if (this.slabs.get(slab)?.signature === signature) continue;
          const map = await screenSlab(own).catch((error: unknown) =>
            job.signal.aborted ? null : (this.notes.add(explain(error)), null),
          );
          job.signal.throwIfAborted();
          this.slabs.set(slab, { signature, map });
          this.lastLayer = Math.max(this.lastLayer ?? 0, own[own.length - 1].number);
          for (const note of map?.notes ?? []) this.notes.add(note);
          for (const note of this.notes) if (note.startsWith('Missing layers')) this.notes.delete(note);
          for (const note of missingLayerNotes(layers)) this.notes.add(note);
          onUpdate(this, this.rank());
        }
        await delay(POLL_MS, undefined, { signal: job.signal });
      }
    } catch (error) {
      if (!job.signal.aborted) throw error;
    } finally {
      this.isRunning = false;
      await rm(cacheDir, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  map(): Omit<SlabMap, 'footprint' | 'notes'> | null {
    const maps = [...this.slabs.values()].flatMap(({ map }) => map ?? []);
    const joined = (column: 'centresMm' | 'probabilities' | 'keyholeShares'): Float32Array =>
      concatenate(
        Float32Array,
        maps.map((map) => map[column]),
      );
    return maps.length > 0
      ? {
          ...maps[0],
          centresMm: joined('centresMm'),
          probabilities: joined('probabilities'),
          keyholeShares: joined('keyholeShares'),
        }
      : null;
  }

  private async writtenLayers(): Promise<LayerFiles[]> {
    const all = await listLayers(this.request.folder, this.request.layerUm);
    const written = [];
    for (const [index, layer] of all.entries()) {
      const key = JSON.stringify(layer);
      const since = this.seenSince.get(key) ?? Date.now();
      // A cut file is final once the machine has gone on to the next layer.
      const isWritten =
        since === 0 ||
        (Date.now() - since >= SETTLE_MS &&
          (index < all.length - 1 || !(await Promise.all(layer.files.map(endsInNewline))).includes(false)));
      this.seenSince.set(key, isWritten ? 0 : since);
      if (isWritten) written.push(layer);
    }
    return written;
  }

  /** Sums each part's voxels, and returns the alerts that are new. */
  private rank(): Alert[] {
    const patches = findPatches(unionAll([...this.slabs.values()].flatMap(({ map }) => map?.footprint ?? [])));
    const map = this.map();
    if (!map) return [];
    const patchAt = patchFinder(patches);
    const parts = patches.map((cells) => ({
      name: `The part at ${centreMm(cells).map(Math.round).join(', ')} mm`,
      expectedPores: 0,
    }));
    const reach = [
      [0, 0],
      [-0.45, -0.45],
      [0.45, 0.45],
      [-0.45, 0.45],
      [0.45, -0.45],
    ].map((steps) => steps.map((step) => step * map.sizeMm));
    map.probabilities.forEach((probability, voxel) => {
      // An edge voxel's centre may lie beside the part.
      for (const [x, y] of reach) {
        const patch = patchAt(
          (map.centresMm[3 * voxel] + x) * NM_PER_MM,
          (map.centresMm[3 * voxel + 1] + y) * NM_PER_MM,
        );
        if (patch < 0) continue;
        parts[patch].expectedPores += probability * map.poresPerPorousVoxel;
        return;
      }
    });
    const fresh = parts.flatMap(({ name, expectedPores }, patch) => {
      if (expectedPores <= this.request.limit || this.alerted.some(([x, y]) => patchAt(x, y) === patch)) return [];
      this.alerted.push([(patches[patch][1] + 0.5) * PLATE_CELL_NM, (patches[patch][0] + 0.5) * PLATE_CELL_NM]);
      return [{ part: name, layer: this.lastLayer ?? 0, expectedPores }];
    });
    this.alerts.push(...fresh);
    this.parts = parts.sort((a, b) => b.expectedPores - a.expectedPores);
    return fresh;
  }
}
