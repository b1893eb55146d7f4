// Tries random rules near Life, and ranks them by the variety of what small soups leave.
import { identify, randomPattern, randomRule } from 'lifekit';

const survey = [];
for (let seed = 1; seed <= 12; seed++) {
  const rule = randomRule({ min: 'B3/S23', max: 'B34ceq678/S234ceq678', seed });
  const objects = new Set();
  for (let soup = 1; soup <= 20; soup++) {
    const { census = {} } = await identify(randomPattern({ width: 6, height: 6, rule, seed: soup }), {
      generations: 200,
    });
    for (const apgcode of Object.keys(census)) objects.add(apgcode);
  }
  survey.push({ rule, objects: [...objects].sort() });
}

survey.sort((a, b) => b.objects.length - a.objects.length);
for (const { rule, objects } of survey) console.log(`${rule}: ${objects.length} kinds within 200 generations`);
console.log(`In the first: ${survey[0].objects.join(' ')}`);
