// Refits the scorers of planted orders and of confidential wording, and writes their weights beside their code.
import { confidentialExamples } from './confidential.js';
import { plantedExamples } from './planted.js';
import { fitWindows, saveWeights } from './regression.js';

saveWeights('injection', fitWindows(plantedExamples(), { worth: 2 }));
saveWeights(
  'confidential',
  fitWindows(confidentialExamples(), { worth: 2, dropout: 0.5, rounds: 12, byLot: true }),
);
