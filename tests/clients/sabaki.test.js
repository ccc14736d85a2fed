import assert from 'node:assert/strict'
import test from 'node:test'
import {SabakiWindow, ask, startEngine} from './sabaki_window.js'

function open(t, options) {
  const sabaki = new SabakiWindow(options)
  t.after(() => sabaki.engine.stop())
  return sabaki
}

function seededChoice(seed) {
  return (items) => items[(seed = (seed * 48271) % 2147483647) % items.length]
}

async function stones(engine) {
  return [await ask(engine, 'list_stones b'), await ask(engine, 'list_stones w')]
}

/** Black clicks at random, but likes to meddle with the treasures, which makes ghosts. */
async function humanMove(sabaki, referee, choose) {
  const legal = (await ask(referee, 'all_legal b')).split(' ')
  const clickable = legal.filter((point) => point !== '' && !sabaki.shows(point))
  const nearTreasure = clickable.filter((point) => /^([BDFH]5|[CG][46])$/.test(point))
  const points = nearTreasure.length > 0 && choose([true, false]) ? nearTreasure : clickable
  const move = points.length > 0 && sabaki.moves.length < 150 ? choose(points) : 'pass'
  sabaki.click('B', move)
  return move
}

async function playGame(sabaki, referee, choose) {
  const isOver = async () => (await ask(referee, 'fafnir-result')) !== 'playing'
  sabaki.newGame()
  await ask(referee, 'clear_board')
  while (!(await isOver())) {
    await ask(referee, `play b ${await humanMove(sabaki, referee, choose)}`)
    if (await isOver()) break
    await ask(referee, `play w ${await sabaki.engineMove('W')}`)
    assert.deepEqual(await stones(sabaki.engine), await stones(referee))
  }
}

for (const [variant, games] of [
  ['treasure', 50],
  ['balaur', 3],
]) {
  test(`${games} games of ${variant} stay in sync`, async (t) => {
    const sabaki = open(t, `--variant ${variant} --sabaki --no-resign --seed 1`)
    const referee = startEngine(`--variant ${variant}`)
    t.after(() => referee.stop())
    const choose = seededChoice(1)
    for (let game = 0; game < games; game++) await playGame(sabaki, referee, choose)
    const hadGhosts = sabaki.stderr.some((line) => line.includes('still shows captured stones'))
    assert.equal(hadGhosts, variant === 'treasure')
    // With ghosts on its screen, Sabaki does not send the player's passes.
    if (hadGhosts) return assert.ok(sabaki.stderr.some((line) => line.includes('wins by')))
    await sabaki.sync()
    assert.equal(await ask(sabaki.engine, 'fafnir-result'), 'counting')
  })
}

test('the human erases a ghost, plays on its point and takes the treasure', async (t) => {
  const sabaki = open(t, '--variant treasure --sabaki')
  sabaki.click('W', 'D5')
  for (const point of ['D6', 'D4', 'E5', 'B5', 'C6', 'C4']) sabaki.click('B', point)
  await sabaki.sync()
  assert.ok(sabaki.shows('D5'))
  sabaki.erase('D5')
  sabaki.click('B', 'D5')
  assert.equal(await sabaki.engineMove('W'), 'resign')
  assert.equal(await ask(sabaki.engine, 'fafnir-result'), 'black treasure C5')
})

test('a treasure stays saved by a move on a ghost, which Sabaki forgets', async (t) => {
  const sabaki = open(t, '--variant treasure --sabaki')
  for (const point of ['D5', 'E5']) sabaki.click('W', point)
  for (const point of ['D6', 'D4', 'E6', 'E4', 'B5', 'C6', 'C4', 'F5']) sabaki.click('B', point)
  assert.equal(await sabaki.engineMove('W'), 'D5')
  sabaki.click('B', 'A1')
  await sabaki.sync()
  assert.equal(await ask(sabaki.engine, 'list_stones w'), 'D5')
  sabaki.moves.splice(-2)
  sabaki.screen = sabaki.screen.clone().set(sabaki.screen.parseVertex('A1'), 0)
  await sabaki.sync()
  assert.equal(await ask(sabaki.engine, 'list_stones w'), '')
  assert.doesNotMatch(await ask(sabaki.engine, 'list_stones b'), /A1/)
})

test('analysis streams until the next command', async (t) => {
  const sabaki = open(t, '--variant hoard')
  await sabaki.sync()
  let stop = null
  const {content} = await sabaki.engine.sendCommand(
    {name: 'kata-analyze', args: ['B', '5']},
    ({line}) => {
      if (line.startsWith('info ')) stop ??= ask(sabaki.engine, 'protocol_version')
    },
  )
  assert.equal(await stop, '2')
  for (const candidate of content
    .trim()
    .split('\n')[0]
    .split(/\s*info /)
    .slice(1)) {
    assert.match(candidate, /^move [CEG][357] visits \d+ winrate [\d.]+ .*scoreLead .* pv( \w+)+$/)
  }
})
