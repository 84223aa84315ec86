import { withStoreOf } from '#bus';
import { readSettings } from '#platform';
import { governanceService, resetPassword } from '../../../services/governance/src/index.js';
import { withInstalledDatabase } from '../backup/database.js';
import { DataFolder, dataFolderPath } from '../data-folder/data-folder.js';
import { forgetFirstPassword, hasWorkspace } from '../instance/first-sign-in.js';
import { launchSettings, STAND_INS } from '../instance/settings.js';
import { notice } from '../terminal.js';

export async function reset(email: string, options: { workspace?: string }): Promise<void> {
  const { DATABASE_URL } = readSettings(launchSettings, process.env);
  const root = dataFolderPath(process.env);
  const { password, workspace } = await withInstalledDatabase(DATABASE_URL, root, async (url) => {
    if (!(await hasWorkspace(url))) throw new Error('The database holds no workspace of Vouch.');
    const env = { ...process.env, ...STAND_INS, DATABASE_URL: url };
    return withStoreOf(governanceService, env, (database) =>
      resetPassword(database, email, options.workspace),
    );
  });
  notice(`The new password of ${email} in the workspace ${workspace}, shown only this once:`);
  console.log(password);
  if (!DATABASE_URL && workspace === 'default') forgetFirstPassword(new DataFolder(root), email);
}
