// Everything under a project's cache folder can be deleted, and is made again when needed.
import { join } from 'node:path';

export function thumbnailPath(projectDir: string, sha256: string): string {
  return join(projectDir, 'cache', 'thumbnails', `${sha256.replace(/\W/g, '')}.jpg`);
}
