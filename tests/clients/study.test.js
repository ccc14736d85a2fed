// Records, the library and the review.

import assert from 'node:assert/strict'
import {readFileSync} from 'node:fs'
import {fileURLToPath} from 'node:url'
import {deflateSync} from 'node:zlib'
import {visit} from './browser.js'

const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url))
const sample = (name) => readFileSync(pathOf(name), 'utf8')
const oneLine = (text) => text.replaceAll('\n', '')

visit(
  'a record is studied, and loses nothing',
  pathOf('cases/sgf/annotated.sgf'),
  async (you, page) => {
    await you.sees('#status', 'Black wins by resignation')
    await page.click('#undo')
    await you.sees('#move-number', 'Move 12 of 13')
    assert.equal(oneLine(await you.download()), oneLine(sample('cases/sgf/annotated.sgf')))

    const {y} = await page.locator('#back').boundingBox()
    await page.click('#tree [data-node="7"]')
    await you.sees('#move-number', 'Move 7 of 13')
    await page.click('#other')
    await you.sees('#comment', 'A variation.')
    await page.click('#return')
    await you.sees('#comment', 'A is also good.')
    assert.equal(await you.marks('.markup'), 'K16 Q10')
    assert.equal((await page.locator('#back').boundingBox()).y, y)

    await you.click('K10')
    await you.sees('#status', 'A variation')
    assert.match(oneLine(await you.download()), /B\[jp]\)\(;W\[jd].*\(;W\[jj]\)\)\(;GM/)
    await page.selectOption('#game-in-file', {index: 1})
    await you.sees('#terms', '9×9')
  },
)

visit('a file that names no variant opens as the one in its comment', '', async (you, page) => {
  await you.upload(sample('cases/sgf/twogtp-treasure.sgf'))
  await page.click('#open-it')
  await you.sees('#status', 'Black takes the treasure C5')
})

visit('a review lists the mistakes, and shows the better move', '', async (you, page) => {
  await you.upload('(;SZ[9]XF[1]XV[treasure]AB[cd][cf][be]PL[B];B[aa];W[de])')
  await you.sees('#move-number', 'Move 2')
  await you.sees('#chances', '%')
  await page.click('#first')
  await you.sees('#chances', 'Black 100%')
  await page.hover('#graph-frame', {position: {x: 3, y: 40}})
  await you.sees('#graph-tip', 'Move 0: Black 100%')
  await page.click('#last')
  await page.click('#reviewing')
  await page.click('#mistakes button:has-text("1. Black A9: missed a treasure")')
  await you.sees('#candidates', 'D5 · 100%')
  assert.equal(await you.marks('.candidate.best'), 'D5')
  await you.sees('#dangers', 'C5 falls to Black 100%')
  await page.hover('#candidates button')
  assert.equal(await you.marks('.ghost-stone'), 'D5')
})

visit(
  'every game stays in the library, with Fafnir in its seat',
  '--level 2',
  async (you, page) => {
    await you.click('E5')
    await you.sees('#status', /White played/)
    await you.resign()
    await you.sees('#status', 'resignation')
    await page.selectOption('#level', '10')
    await you.choose('go', {seating: 'both', level: '9'})
    await you.start(/^Go$/)
    const [, first] = await you.library()
    assert.match(first, /^Black – Fafnir \(level 2\)Treasure Go, 9×9 · 2 moves.*W\+R/)
    const saved = await you.download('#games li:last-child :text("Export")')
    await page.click('#games :text("Take up")')
    await you.sees('#status', 'resignation')

    await you.library()
    page.once('dialog', (dialog) => dialog.accept())
    await page.click('#games :text("Delete")')
    assert.equal(await page.locator('#games li').count(), 1)
    await page.keyboard.press('Escape')
    await you.choose('go', {seating: 'both', level: '9'})
    await you.start(/^Go$/)
    await you.upload(saved)
    await you.sees('#title', 'Treasure Go')
    assert.equal(await page.inputValue('#white-seat'), 'engine')
    assert.equal(await page.inputValue('#level'), '2')
  },
)

visit('a saved game goes on, and looking round changes nothing', '', async (you, page) => {
  const file = '(;SZ[9]XF[1]XV[go]PW[Fafnir (level 1)];B[ee](;W[cc])(;W[gg];B[gc]))'
  await you.upload(file)
  await page.click('#tree [data-node="4"]')
  await you.sees('#status', 'Looking back. White to play')
  await page.click('#return')
  await page.click('#last')
  await you.sees('#status', 'White played C7. Your move')
  await you.click('G5')
  await you.sees('#move-number', /^Move 4$/)
  await you.resign()
  await you.sees('#status', 'resignation')
  await page.selectOption('#level', '9')
  await page.click('#undo')
  await page.click('#undo')
  await you.sees('#move-number', /^Move 2$/)
  assert.equal(oneLine(await you.download()), file)
})

visit('two tabs that play on in one game keep a game each', '', async (you, page) => {
  await page.selectOption('#white-seat', 'human')
  await you.play('E5')
  const other = await you.newTab()
  await other.play('A1 A2')
  await you.play('J9')
  const lengths = (await you.library()).map((text) => /\d moves/.exec(text)[0])
  assert.deepEqual(lengths.sort(), ['2 moves', '3 moves'])
})

visit('a full or blocked store is reported', '', async (you, page) => {
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler${size}`, 'x'.repeat(size))
      } catch {
        continue
      }
    }
  })
  await you.click('E5')
  await you.sees('#status', /White played/)
  await you.sees('#warnings', 'store is full')
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('', 'SecurityError')
      },
    }),
  )
  await page.reload()
  await you.sees('#warnings', 'blocks storage')
  await you.sees('#move-number', 'Move 2')
})

/** A page at the same address, on which the board's own script does not run. */
const blank = '<link rel="icon" href="icon.svg">'

for (const [version, store, key] of [
  [1, 'sessionStorage', 'fafnir-game'],
  [1, 'localStorage', 'fafnir-game'],
  [2, 'localStorage', 'fafnir-game-sample'],
]) {
  visit(`a game of version ${version} in ${store} opens whole`, '', async (you, page) => {
    await page.route('**/blank', (route) => route.fulfill({contentType: 'text/html', body: blank}))
    await page.goto(`${page.url()}blank`)
    const plant = ([store, key, text]) => {
      localStorage.clear()
      sessionStorage.clear()
      window[store].setItem(key, text)
    }
    await page.evaluate(plant, [store, key, sample(`formats/browser-v${version}.json`)])
    await page.goto(page.url().replace('blank', ''))
    await you.sees('#move-number', 'Move 1 of 2')
    await you.sees('#chances', 'Black 62%')
    assert.equal(await you.marks('.stone'), 'E5')
    assert.equal(await page.inputValue('#black-seat'), 'engine')
    assert.equal(await page.inputValue('#level'), '6')
    assert.equal((await you.library()).length, 1)
  })
}

visit('a link carries a game to a friend and back', '', async (you, page) => {
  const linkOf = async (visitor) => {
    await visitor.page.click('#share')
    await visitor.page.locator('#sharing').waitFor()
    return visitor.page.inputValue('#link')
  }
  await page.selectOption('#white-seat', 'human')
  await you.play('D5')
  const friend = await you.newTab()
  await friend.page.goto('about:blank')
  await friend.page.goto(await linkOf(you))
  await friend.sees('#status', /White to/)
  await friend.play('F5')
  await page.keyboard.press('Escape')
  await page.goto(await linkOf(friend))
  await you.sees('#move-number', /^Move 2$/)
  assert.equal(await you.marks('.stone'), 'D5 F5')
  assert.equal(new URL(page.url()).hash, '')
})

visit('a link of version 1 opens, and a bad one changes nothing', '', async (you, page) => {
  const follow = (fragment) => page.goto(page.url().split('#')[0] + fragment)
  const carrying = (text) => `#game1=${deflateSync(text).toString('base64url')}`
  const sample = readFileSync(new URL('../formats/link-v1.txt', import.meta.url), 'utf8').trim()
  await follow(sample)
  await you.sees('#comment', '<b>bold</b>')
  for (const [fragment, cause] of [
    [sample.slice(0, -9), 'cut short'],
    [carrying(' '.repeat(5e6)), 'too large'],
    ['#game2=abc', 'newer Fafnir'],
    [carrying('(;SZ[99])'), /size|SZ/],
  ]) {
    await follow(fragment)
    await you.sees('#problem', cause)
    assert.equal(await you.marks('.stone'), 'D5 F5')
  }
})
