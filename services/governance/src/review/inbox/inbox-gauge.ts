import { Injectable } from '@nestjs/common';
import { Database, Metrics, sql } from '#platform';

@Injectable()
export class InboxGauge {
  constructor(database: Database, metrics: Metrics) {
    const options = { description: 'How long the oldest proposal has waited for review.', unit: 's' };
    metrics.gauge('vouch.inbox.age', options, async () => {
      const value = await database.count(sql`
        select coalesce(extract(epoch from now() - min(oldest)), 0)::float8 as count
        from governance.workspaces workspace, lateral (
          select created_at as oldest from governance.candidates
          where workspace_id = workspace.id and status = 'pending_review' order by seq limit 1) waiting`);
      return [{ value }];
    });
  }
}
