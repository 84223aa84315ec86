import { bundleDashboard } from './bundle.js';
import { compile } from './compile.js';
import { installMissingDependencies } from './install.js';
import { generateProto } from './proto.js';
import { generateSdk } from './sdk.js';

installMissingDependencies();
generateProto();
await generateSdk();
await compile();
await bundleDashboard();
