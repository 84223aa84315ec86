// A thread beside the parser, which may never yield. It ends the process once that is over budget.
import { BUDGET } from './job.js';

setInterval(() => {
  const isOver = process.uptime() > BUDGET.seconds || process.memoryUsage.rss() > BUDGET.megabytes * 2 ** 20;
  if (isOver) process.kill(process.pid, 'SIGKILL');
}, 20);
