import { initTRPC, TRPCError } from '@trpc/server';
import { z } from 'zod';
import { InputError } from '../../native/input-error';
import { fromCbor, toCbor } from '../formats/cbor';
import { explain } from '../formats/file-errors';
import { blindAudit } from './audit/records';
import type { Core } from './core';

const trpc = initTRPC.context<{ core: Core }>().create({
  isDev: false,
  // Answers hold typed arrays, which JSON would blow up tenfold.
  transformer: {
    input: { serialize: (value: unknown) => value, deserialize: (value: unknown) => value },
    output: {
      serialize: (value: unknown) => Buffer.from(toCbor(value)).toString('base64'),
      deserialize: (text: string) => fromCbor(Buffer.from(text, 'base64')),
    },
  },
});

export const { router, createCallerFactory } = trpc;

/** A command whose failures reach the user as a plain sentence. */
export const command = trpc.procedure.use(async ({ next }) => {
  const result = await next();
  if (result.ok) return result;
  const cause = result.error.cause ?? result.error;
  throw new TRPCError({
    code: 'BAD_REQUEST',
    cause,
    message: cause instanceof z.ZodError ? z.prettifyError(cause) : explain(cause),
  });
});

/** A command that gives away no prediction and no label, and so may run during a blind audit. */
export const blindCommand = command.use(({ ctx: { core }, next }) => {
  if (!core.project) throw new InputError('Open a project first.');
  return next({ ctx: { core, project: core.project } });
});

export const projectCommand = blindCommand.use(({ ctx: { core, project }, next }) => {
  if (core.host !== 'cli' && blindAudit(project)) throw new InputError('Finish the blind audit first.');
  return next();
});

export const id = z.int().positive();
export const path = z.string().min(1).max(32_000);
export const name = z.string().trim().min(1).max(200);
export const umPerPx = z.number().min(1e-6).max(1e4);
export const balancing = z.enum(['undersampling', 'smote']);
