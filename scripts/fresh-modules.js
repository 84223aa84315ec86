// Test files share a process, so that dependencies load once. Each still gets the project's own modules afresh.
import { vi } from 'vitest';

vi.resetModules();
