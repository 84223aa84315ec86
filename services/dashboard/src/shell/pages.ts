import {
  Bot,
  ChartColumn,
  Contact,
  FileText,
  GitCompareArrows,
  Inbox,
  Library,
  type LucideIcon,
  ScrollText,
  ShieldAlert,
  Users,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Role } from '#contracts';
import { InboxPage } from '../inbox/InboxPage.js';

export interface PageEntry {
  path: string;
  title: string;
  icon: LucideIcon;
  group: 'Review' | 'Recall' | 'Workspace';
  component: ComponentType;
  /** Everyone's when left out. */
  roles?: Role[];
}

const WRITERS: Role[] = ['owner', 'editor', 'va'];

/** The gateway serves the application at these paths: see its `dashboard/` folder. */
const PAGES: PageEntry[] = [
  { path: '/inbox', title: 'Inbox', icon: Inbox, group: 'Review', component: InboxPage },
  {
    path: '/flagged',
    title: 'Flagged',
    icon: ShieldAlert,
    group: 'Review',
    component: lazy(() => import('../upkeep/FlaggedPage.js')),
  },
  {
    path: '/conflicts',
    title: 'Conflicts',
    icon: GitCompareArrows,
    group: 'Review',
    component: lazy(() => import('../upkeep/ConflictsPage.js')),
  },
  {
    path: '/memories',
    title: 'Memory',
    icon: Library,
    group: 'Recall',
    component: lazy(() => import('../memories/MemoryPages.js')),
  },
  {
    path: '/briefs',
    title: 'Briefs',
    icon: FileText,
    group: 'Recall',
    component: lazy(() => import('../briefs/BriefsPage.js')),
  },
  {
    path: '/end-users',
    title: 'End users',
    icon: Contact,
    group: 'Recall',
    roles: WRITERS,
    component: lazy(() => import('../end-users/EndUsersPage.js')),
  },
  {
    path: '/overview',
    title: 'Overview',
    icon: ChartColumn,
    group: 'Workspace',
    roles: WRITERS,
    component: lazy(() => import('../overview/OverviewPage.js')),
  },
  {
    path: '/agents',
    title: 'Agents and keys',
    icon: Bot,
    group: 'Workspace',
    component: lazy(() => import('../agents/AgentsPage.js')),
  },
  {
    path: '/people',
    title: 'People and scopes',
    icon: Users,
    group: 'Workspace',
    roles: ['owner'],
    component: lazy(() => import('../people/PeoplePage.js')),
  },
  {
    path: '/audit',
    title: 'Audit log',
    icon: ScrollText,
    group: 'Workspace',
    roles: ['owner'],
    component: lazy(() => import('../audit/AuditPage.js')),
  },
];

export const pagesFor = (role: Role) => PAGES.filter(({ roles }) => !roles || roles.includes(role));
