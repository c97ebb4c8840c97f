import { usePage } from '../arrival.js';
import { count } from '../format.js';
import { load, useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { here, useRoute } from '../route.js';
import { useSite } from '../site.js';
import { Audit } from './audit.js';
import { BenchmarkCard } from './benchmark-card.js';
import { Coverage } from './coverage.js';
import { Rejections } from './rejections.js';

const TABS = [
  { id: 'card', title: 'Card', Part: BenchmarkCard },
  { id: 'coverage', title: 'Coverage', Part: Coverage },
  { id: 'audit', title: 'Audit', Part: Audit },
  { id: 'rejected', title: 'Rejected scenarios', Part: Rejections },
] as const;

export function TestbedView() {
  const { name, version, partitions, fingerprint } = useSite();
  const { params } = useRoute();
  const facts = useLoaded(() => load('testbed'), 'testbed');
  usePage(facts.value !== undefined);
  const tab = TABS.find(({ id }) => id === params.get('tab')) ?? TABS[0];
  const sizes = Object.entries(partitions).map(([partition, cases]) => count(cases, `${partition} case`));
  return (
    <main class="page">
      <header class="page-header">
        <div>
          <h1>
            {name} {version}
          </h1>
          <p class="muted">
            {sizes.join(', ')}. {version ? 'A frozen release' : 'Not frozen'}, with fingerprint{' '}
            <code title={fingerprint}>{fingerprint.slice(0, 12)}</code>.
          </p>
        </div>
      </header>
      <nav class="tabs" aria-label="Parts">
        {TABS.map(({ id, title }) => (
          <a key={id} href={here({ tab: id })} aria-current={id === tab.id ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <Await data={facts}>{(value) => <tab.Part {...value} />}</Await>
    </main>
  );
}
