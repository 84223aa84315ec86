import { bundleDashboard } from './bundle.js';
import { compile } from './compile.js';
import { installMissingDependencies } from './install.js';
import { generateProto } from './proto.js';

installMissingDependencies();
generateProto();
await compile();
await bundleDashboard();
