import 'uplot/dist/uPlot.min.css';
import './styles/index.css';
import { render } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { CaseView } from './case/case-view.js';
import { CasesView } from './cases/cases-view.js';
import { LeaderboardView } from './leaderboard/leaderboard-view.js';
import { Await } from './parts/await.js';
import { useRoute } from './route.js';
import { SiteContext, useOverview, useSite } from './site.js';
import { TestbedView } from './testbed/testbed-view.js';
import { TopBar } from './top-bar.js';

function View({ page, caseId }: { page: string; caseId: string }) {
  const [error] = useErrorBoundary();
  if (error) return <p class="empty problem">This view could not be drawn: {String(error)}</p>;
  if (page === 'leaderboard') return <LeaderboardView />;
  if (page === 'cases') return caseId ? <CaseView caseId={caseId} /> : <CasesView />;
  if (page === 'testbed') return <TestbedView />;
  return <p class="empty">There is no such page in this report.</p>;
}

function Site({ offline }: { offline: boolean }) {
  const site = useSite();
  const { path } = useRoute();
  const [page = '', caseId = ''] = (path || (site.runs.length > 0 ? 'leaderboard' : 'cases')).split('/');
  useEffect(() => {
    document.title = `${caseId || page} · ${site.name} · Faultbed`;
  }, [path]);
  return (
    <>
      <TopBar page={page} offline={offline} />
      <View key={path} page={page} caseId={caseId} />
    </>
  );
}

function App() {
  const { offline, ...overview } = useOverview();
  return (
    <Await data={overview}>
      {(site) => (
        <SiteContext.Provider value={site}>
          <Site offline={offline} />
        </SiteContext.Provider>
      )}
    </Await>
  );
}

addEventListener('keydown', (event) => {
  const search = document.querySelector<HTMLInputElement>('input[type=search]');
  if (event.key !== '/' || !search || (event.target as Element).matches('input:not([type=range]), select')) return;
  event.preventDefault();
  search.focus();
});

render(<App />, document.getElementById('app') ?? document.body);
