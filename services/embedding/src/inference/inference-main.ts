// The entry point of an inference process.
import { perform, type Reply, type Task } from './tasks.js';

process.on('message', (task: Task) => {
  void perform(task)
    .then(
      (outputs): Reply => ({ outputs }),
      (error: unknown): Reply => ({ failure: error instanceof Error ? error.message : String(error) }),
    )
    .then((reply) => process.send?.(reply));
});

// A signal to the whole group must leave the parent time to finish its work. This process ends with it.
process.on('SIGINT', () => undefined);
process.on('SIGTERM', () => undefined);
process.on('disconnect', () => process.exit());
