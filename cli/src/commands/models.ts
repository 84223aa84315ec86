import { fetchModels } from '../instance/model-progress.js';

export async function models(): Promise<void> {
  if (!(await fetchModels(process.env))) throw new Error('Some models are missing.');
  console.log('All models are present.');
}
