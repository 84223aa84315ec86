import { compile } from './compile.js';
import { installMissingDependencies } from './install.js';

installMissingDependencies();
await compile();
