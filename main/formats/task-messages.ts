// Messages between the main process and a background process: CBOR behind a length. Node's own serialisation would
// not do, since Electron's V8 and the workers' may be of different versions.
import type { Duplex } from 'node:stream';
import { fromCbor, toCbor } from './cbor';

export interface Progress {
  done: number;
  total: number;
  detail?: string;
}

export interface TaskRequest {
  task: string;
  input: unknown;
}

export type TaskReply = { progress: Progress } | { output: unknown } | { failure: string };

export function sendMessage(channel: Duplex, message: TaskRequest | TaskReply): void {
  const body = toCbor(message);
  channel.write(new Uint8Array(Uint32Array.of(body.length).buffer));
  channel.write(body);
}

export function receiveMessages(channel: Duplex, receive: (message: unknown) => void): void {
  let length: number | undefined;
  channel.on('readable', () => {
    for (let bytes: Buffer | null; (bytes = channel.read(length ?? 4) as Buffer | null);) {
      if (bytes.length < (length ?? 4)) return;
      if (length !== undefined) receive(fromCbor(bytes));
      length = length === undefined ? bytes.readUInt32LE() : undefined;
    }
  });
}
