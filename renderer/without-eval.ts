// Zod would probe for eval, which the content policy forbids. This must load before any schema.
import { config } from 'zod';

config({ jitless: true });
