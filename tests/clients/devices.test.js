// Phones, and a second browser.

import assert from 'node:assert/strict'
import {startFirefox, visit} from './browser.js'

/** The smallest text that shows, in pixels. */
function smallestText() {
  const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim())
  const sizes = [...document.querySelectorAll('body *')]
    .filter((element) => hasText(element) && element.getClientRects().length > 0)
    .map((one) => parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1))
  return Math.round(Math.min(...sizes))
}

async function assertFits(page, {width, height}) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width)
  const board = await page.locator('#board').boundingBox()
  assert.ok(board.y + board.height <= height, 'the whole board shows')
  assert.ok((await page.evaluate(smallestText)) >= 11)
}

for (const viewport of [
  {width: 320, height: 568},
  {width: 568, height: 320},
]) {
  visit(
    `on a phone ${viewport.width} wide, a tap on 19x19 only aims`,
    '--variant treasure --size 19',
    async (you, page) => {
      await page.selectOption('#white-seat', 'human')
      await assertFits(page, viewport)
      await page.tap('#board [data-vertex=K10]')
      await you.sees('#confirm', 'Play K10')
      await page.tap('#aim [value=ArrowUp]')
      await page.tap('#confirm')
      await you.sees('#move-number', 'Move 1')
      assert.equal(await you.marks('.stone'), 'K11')
      await page.tap('#board [data-vertex=C3]')
      await page.tap('#board [data-vertex=C3]')
      await you.sees('#status', 'White played C3')
      await page.tap('#new')
      const overflow = (dialog) => dialog.scrollWidth - dialog.clientWidth
      assert.equal(await page.locator('#setup').evaluate(overflow), 0)
    },
    {viewport, isMobile: true, hasTouch: true},
  )
}

visit(
  'in Firefox a game is played, reviewed and kept',
  '',
  async (you, page) => {
    await assertFits(page, page.viewportSize())
    await you.choose('hoard', {seating: 'black'})
    await you.start('Hoard Go')
    await you.click('E5')
    await you.sees('#status', /White played .* Your move/)
    await page.click('#reviewing')
    await you.sees('#candidates', '%')
    await page.reload()
    await you.sees('#move-number', 'Move 2')
    await page.keyboard.press(',')
    await you.sees('#move-number', 'Move 1 of 2')
    assert.match((await you.library())[0], /Hoard Go/)
  },
  {start: startFirefox},
)
