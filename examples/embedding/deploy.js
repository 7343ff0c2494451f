// Runs one playbook for two sites at once, and gives up on both after a minute: node deploy.js
import { fileURLToPath } from 'node:url';
import { runPlaybook, toPlain } from 'understudy';

const signal = AbortSignal.timeout(60_000);

async function deploy(site) {
  const { status } = await runPlaybook('site.yml', {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    inventory: `${site}1,${site}2,`,
    connection: 'local',
    extraVars: { site },
    signal,
    onEvent(event) {
      if (event.type === 'result') console.log(`${event.host}: ${toPlain(event.result).stdout}`);
    },
  });
  return status === 'ok';
}

const outcomes = await Promise.all(['north', 'south'].map(deploy));
process.exitCode = outcomes.every(Boolean) ? 0 : 1;
