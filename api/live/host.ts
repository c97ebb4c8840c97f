// The process that holds one attempt's live incident. It alone reads the scenario, and it ends with its parent.
import { PublicTestbed } from '../../contract/testbed.js';
import { answerParent } from '../../harness/live/host-side.js';
import { givenTask } from '../../harness/running/given-task.js';
import { openIncident } from './open-incident.js';

answerParent(({ publicDir, caseId, protocol }) => {
  const testbed = new PublicTestbed(publicDir);
  return openIncident(testbed, givenTask(testbed.evidence(caseId).task, protocol), !protocol.act_once);
});
