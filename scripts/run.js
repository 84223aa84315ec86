// `vouch`, from a checkout: installs and builds whatever is missing first.
await import('./build.js');
await import('../cli/bin/vouch.js');
