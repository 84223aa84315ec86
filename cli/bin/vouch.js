#!/usr/bin/env node
await import('../../dist/cli/src/main.js');
