import assert from 'node:assert/strict'
import {Visitor, startSite, visit} from './browser.js'

visit('a newcomer lands in a game, and Fafnir answers', '', async (you, page) => {
  await you.sees('#title', 'Treasure Go')
  await you.sees('#rules', 'win at once')
  assert.equal(await you.marks('.treasure'), 'C5 G5')
  const thinkingWasSeen = you.sees('#white-player.thinking', /./)
  await page.route('**/gtp', async (route) => {
    if (route.request().postData().includes('genmove')) await thinkingWasSeen
    await route.continue()
  })
  await you.click('E5')
  await thinkingWasSeen
  await you.sees('#status', /White played .* Your move/)
  await page.click('#hint')
  await you.sees('#status', /Fafnir would play/)
  assert.match(
    await page.textContent('#status'),
    RegExp(`play ${await you.marks('.hint-ring')}\\.`),
  )
  await you.sees('#chances', /^Black \d+% · White \d+%$/)

  await you.sees('#forecast', /Black: \d+% by count, \d+% by treasure/)

  await you.resign()
  await you.sees('#status', 'White wins by resignation')
  assert.match(await you.download(), /RE\[W\+R]/)
  await page.click('#undo')
  await you.sees('#status', 'Your move')
  await page.click('#undo')
  await you.sees('#move-number', /^Move 0$/)
  assert.equal(await you.marks('.stone'), '')
})

visit('a treasure shows its danger, and wins the game', '', async (you, page) => {
  await you.choose('treasure', {seating: 'both'})
  await you.start('Treasure Go')
  await you.play('C4 J1 C6 J2')
  assert.equal(await you.marks('.danger'), '')
  await you.play('B5 J3')
  assert.equal(await you.marks('.danger'), 'C5')
  await you.play('D5')
  await you.sees('#status', 'Black takes the treasure C5 and wins!')
  await you.click('A1')
  await you.sees('#problem', 'The game is over')

  await page.click('#back')
  await you.sees('#move-number', 'Move 6 of 7')
  assert.equal(await you.marks('.stone.black'), 'B5 C4 C6')
  await you.click('A1')
  await you.sees('#status', 'A variation')
  await page.click('#return')
  await you.sees('#status', 'and wins')
})

visit('a Balaur game is counted, with its dead stones', '', async (you, page) => {
  await you.choose('balaur', {seating: 'both', komi: '0.5'})
  await you.start('Balaur Go')
  assert.equal(await you.marks('.legal'), 'C3 C7 E5 G3 G7')
  await you.play('E5 G7')
  await you.sees('#black-eggs', '1 egg')
  await you.click('A1')
  await you.sees('#problem', 'A1 touches none of your stones and is not a nest')

  await you.play('E6 F6 E7 F7 E8 F8 E9 F9 E4 F5 E3 F4 E2 F3 E1 F2 D3 F1 D2 C3')
  await you.play('C2 pass B3 pass D4 pass B4 pass C5 pass D7 pass C7 pass pass')
  // Black's 36 points less nine stones, and one dead; White's 27 less one stone.
  await you.sees('#status', 'Black wins by 1.5. Black has 28, White 26 and 0.5 komi.')
  assert.equal(await you.marks('.dead'), 'C3')
  await you.sees('#story', 'Cindermaw')
  await you.sees('#dragons .slain', 'dead')
  await you.sees('#sums', /Surrounded.*2726Captured.*10Komi.*0.5Total2826.5/)

  await you.click('C3')
  await you.sees('#status', 'White wins')
  await page.reload()
  await you.sees('#status', 'White wins')
  assert.equal(await you.marks('.dead'), '')
  await page.click('#play-on')
  await you.sees('#status', 'to play')
  assert.doesNotMatch(await you.download(), /RE\[/)
})

visit('a game survives a download and an upload, and text stays text', '', async (you, page) => {
  const name = '<img src=x> #1]\\ é'
  await you.choose('hoard', {seating: 'both', 'white-eggs': '3', handicap: '2'})
  await page.waitForFunction(() => document.querySelector('#preview .stone'))
  await you.click('B8', '#preview')
  await page.locator('#preview .treasure[data-at=B8]').waitFor({state: 'attached'})
  await you.start('Hoard Go')
  await you.play('E5 D4 F6')
  await page.click('#dragons .white button')
  await page.fill('#dragons .white input', name)
  await page.keyboard.press('Enter')
  await you.sees('#story', name)
  const saved = await you.download()

  const latin = '(;CA[ISO-8859-1]SZ[7]PB[Zoë];B[aa]C[<script>alert(1)</script> très bien])'
  await you.upload(Buffer.from(latin, 'latin1'), 'go')
  await you.sees('#comment', '<script>alert(1)</script> très bien')
  await you.sees('#black-seat', 'Zoë')
  await you.upload('(;SZ[9];B[aa];W[aa])', 'go')
  await you.sees('#open-as-problem', 'move 2 is illegal')
  await page.keyboard.press('Escape')
  await you.upload(`(;C[${'x'.repeat(2 ** 20)}])`)
  await you.sees('#problem', 'too large')
  assert.equal(await you.marks('.stone'), 'A7')

  await you.upload(saved)
  await you.sees('.name-tag', name)
  await you.sees('#white-eggs', '2 eggs')
  assert.equal(await you.marks('.treasure'), 'B8 C5 G5')
  assert.equal(await you.download(), saved)
  assert.equal(await page.locator('main img, main script').count(), 0)
})

visit('a forced win is pointed out, and handicap points stand apart', '', async (you) => {
  await you.choose('hoard', {seating: 'both', rules: 'chinese', handicap: '2'})
  await you.sees('#setup-problem', /^$/)
  await you.click('H8', '#preview')
  await you.sees('#setup-problem', 'forced win')
  await you.start('Hoard Go')
  await you.sees('#warnings', 'Black is first in the race')
  await you.sees('#terms', 'komi 0.5 · handicap 2 (2 to White)')
  await you.play('pass pass')
  await you.sees('#status', /White \d+, 2 for the handicap and 0.5 komi/)
})

visit('the keyboard plays, and a reload loses nothing', '--size 7', async (you, page) => {
  await page.selectOption('#white-seat', 'human')
  await page.focus('#board')
  for (const key of ['Enter', 'ArrowUp', 'ArrowLeft', ' ', 'p']) await page.keyboard.press(key)
  await page.focus('#level')
  for (const key of ['o', ',']) await page.keyboard.press(key)
  await you.sees('#move-number', 'Move 2 of 3')
  await page.reload()
  await you.sees('#move-number', 'Move 2 of 3')
  assert.equal(await you.marks('.stone.black'), 'D4')
  assert.equal(await you.marks('.stone.white'), 'C5')
  await page.locator('#board .ownership').first().waitFor({state: 'attached'})
  await page.keyboard.press('End')
  await you.sees('#status', 'Black passed. White to play.')
})

visit(
  'a restart keeps the game, and a named one goes to a new tab',
  '',
  async (you, page, t, site) => {
    await page.selectOption('#white-seat', 'human')
    await you.play('E5')
    await page.goto('about:blank')
    for (const [options, title, stones] of [
      ['--level 7', 'Treasure Go', 'E5'],
      ['--variant balaur --size 9 --level 7', 'Balaur Go', ''],
    ]) {
      await site.stop()
      site = await startSite(t, `${options} --port ${site.url.port}`)
      const other = new Visitor(await page.context().newPage())
      await other.page.goto(site.url.href)
      await other.sees('#title', title)
      assert.equal(await other.marks('.stone'), stones)
      assert.equal(await other.page.inputValue('#level'), '7')
      await other.page.close()
    }
    await page.goto(site.url.href)
    await you.sees('#title', 'Treasure Go')
    assert.equal(await you.marks('.stone'), 'E5')
  },
)

visit('a search that fails is reported, and tried again', '', async (you, page) => {
  await page.route('**/gtp', (route) =>
    route.request().postData().includes('genmove') ? route.fulfill({body: ''}) : route.continue(),
  )
  await you.click('E5')
  await you.sees('#problem', 'Fafnir is not answering')
  assert.equal(await page.locator('.thinking').count(), 0)
  await page.unroute('**/gtp')
  await you.click('A1')
  await you.sees('#status', /White played .* Your move/)
})

visit('a double click passes once, and does not resign', '--size 9', async (you, page) => {
  await page.selectOption('#white-seat', 'human')
  await page.dblclick('#pass')
  await page.dblclick('#resign')
  await you.sees('#resign', 'Sure?')
  await you.click('E5')
  await you.sees('#status', 'White played E5')
})

visit(
  'a new game starts from the one in hand',
  '--variant hoard --size 9 --komi 3',
  async (you, page) => {
    await you.choose('go', {size: '13 13', handicap: ''})
    await page.click('#cancel')
    await page.click('#new')
    assert.equal(await page.inputValue('[name=size]'), '9 9')
    assert.equal(await page.inputValue('[name=komi]'), '3')
    await you.sees('#komi-note', 'The usual komi')
    const place = async (vertex) => {
      await you.click(vertex, '#preview')
      await page.locator(`#preview .treasure[data-at=${vertex}]`).waitFor({state: 'attached'})
    }
    await place('A2')
    await place('B1')
    await you.click('A1', '#preview')
    await you.sees('#setup-problem', /^The treasure A1 has no neighbour/)
    await place('B8')
    assert.equal(await you.marks('.treasure', '#preview'), 'A2 B1 B8 C5 G5')
    await page.fill('[name=black-eggs]', '-1')
    await page.click('label:has([name=variant][value=go])')
    await you.start(/^Go$/)
  },
)

visit('a change of komi is told, and every handicap on offer is taken', '', async (you, page) => {
  await you.choose('treasure', {handicap: '2'})
  await you.sees('#komi-note', /Komi changes from .* to 0.5/)
  const offered = await page.locator('[name=handicap] option').allTextContents()
  assert.deepEqual(offered, ['None', '2', '3', '4'])
  await page.selectOption('[name=handicap]', '4')
  await you.start('Treasure Go')
  await you.sees('#terms', 'handicap 4')
})

visit('a clock runs for the side to move, and its flag falls', '', async (you, page) => {
  await page.clock.install()
  await page.reload()
  await you.choose('go', {seating: 'both', clock: '60+5'})
  await you.start(/^Go$/)
  await you.play('E5')
  await you.sees('#black-clock', '1:05')
  await page.clock.fastForward(61_000)
  await you.sees('#status', 'Black wins on time')
  assert.match(await you.download(), /RE\[B\+T]/)
})

visit('Fafnir plays itself, and goes on from where the game stands', '', async (you, page) => {
  await you.choose('go', {seating: 'neither', level: '1'})
  await you.start(/^Go$/)
  await you.sees('#move-number', /^Move ([3-9]|\d\d)$/)
  await page.click('#first')
  await you.sees('#pause', 'Go on')
  await page.click('#pause')
  await you.sees('#status', 'thinking')
  await page.click('#pause')
  await you.sees('#status', 'Paused')
})
