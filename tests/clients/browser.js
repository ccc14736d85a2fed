// Starts `fafnir play` and opens its page in a headless browser.

import assert from 'node:assert/strict'
import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {existsSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import test from 'node:test'
import {chromium, firefox} from 'playwright-core'

/** With no PATH, it finds no browser to open. */
export async function startSite(t, options = '', env = {PATH: '/nowhere'}) {
  const words = `play --port 0 --threads 1 ${options}`.trim().split(' ')
  const child = spawn(process.env.FAFNIR, words, {env, stdio: ['ignore', 'pipe', 'inherit']})
  const ended = once(child, 'exit')
  const stop = async () => child.kill() && (await ended)
  t.after(stop)
  const [greeting] = await once(child.stdout, 'data')
  return {url: new URL(/http:\S+/.exec(greeting)[0]), stop}
}

function findBrowser(program, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, program))
  const path = process.env[variable] ?? onPath.find(existsSync)
  assert.ok(path, `put ${program} on the PATH, or name a browser in ${variable}`)
  return path
}

export function startChromium() {
  return chromium.launch({executablePath: findBrowser('chromium', 'CHROMIUM')})
}

/** That channel speaks WebDriver BiDi, and so needs no special build. */
export function startFirefox() {
  const executablePath = findBrowser('firefox-esr', 'FIREFOX')
  return firefox.launch({channel: 'moz-firefox', executablePath})
}

/** A test that begins on the page, and ends by checking the console. */
export function visit(title, options, steps, {start = startChromium, ...device} = {}) {
  test(title, async (t) => {
    const browser = await start()
    t.after(() => browser.close())
    const site = await startSite(t, options)
    const visitor = await Visitor.arrive(t, browser, site.url, device)
    await steps(visitor, visitor.page, t, site)
    await visitor.leave()
  })
}

/** A person at the page. Any error in the console, or request to elsewhere, fails the test. */
export class Visitor {
  static async arrive(t, browser, url, device = {}) {
    const context = await browser.newContext(device)
    const page = await context.newPage()
    const faults = []
    page.on('console', (line) => line.type() === 'error' && faults.push(line.text()))
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('request', (request) => request.url().includes(url.host) || faults.push(request.url()))
    const visitor = new Visitor(page)
    visitor.leave = async () => {
      await context.close()
      assert.deepEqual(faults, [])
    }
    t.after(() => context.close())
    await page.goto(url.href)
    await visitor.sees('#status', /./)
    return visitor
  }

  constructor(page) {
    this.page = page
  }

  sees(selector, text) {
    return this.page.locator(selector, {hasText: text}).first().waitFor({state: 'attached'})
  }

  /** The vertices that bear this kind of mark. */
  async marks(classes, board = '#board') {
    const found = this.page.locator(`${board} ${classes}`)
    return (await found.evaluateAll((all) => all.map((one) => one.dataset.at))).sort().join(' ')
  }

  click(vertex, board = '#board') {
    return this.page.click(`${board} [data-vertex=${vertex}]`)
  }

  /** Slowly enough not to be taken for the second half of a double click. */
  pass() {
    return this.page.click('#pass', {delay: 650})
  }

  /** For both sides in turn. */
  async play(moves) {
    let number = Number(/\d+/.exec(await this.page.textContent('#move-number')))
    for (const move of moves.split(' ')) {
      await (move === 'pass' ? this.pass() : this.click(move))
      await this.sees('#move-number', new RegExp(`^Move ${++number}$`))
    }
  }

  async choose(variant, choices = {}) {
    await this.page.click('#new')
    await this.page.click(`label:has([name=variant][value=${variant}])`)
    for (const [name, value] of Object.entries(choices)) {
      const field = this.page.locator(`#setup [name=${name}]`)
      const isList = await field.evaluate((element) => element.tagName === 'SELECT')
      await (isList ? field.selectOption(value) : field.fill(value))
    }
  }

  async start(title) {
    await this.page.click('#start')
    await this.page.locator('#setup').waitFor({state: 'hidden'})
    await this.sees('#title', title)
  }

  /** `variant` answers the question about a file that names none. */
  async upload(bytes, variant) {
    const file = {name: 'game.sgf', mimeType: 'text/plain', buffer: Buffer.from(bytes)}
    await this.page.setInputFiles('#file', file)
    if (!variant) return
    await this.page.click(`label:has([name=reading][value=${variant}])`)
    await this.page.click('#open-it')
  }

  async resign() {
    await this.page.click('#resign')
    await this.page.click('#resign', {delay: 650})
  }

  async newTab() {
    const other = new Visitor(await this.page.context().newPage())
    await other.page.goto(this.page.url())
    await other.sees('#status', /./)
    return other
  }

  /** The text of each game in it. */
  async library() {
    await this.page.click('#shelf')
    return this.page.locator('#games li').allTextContents()
  }

  async download(button = '#save') {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.page.click(button),
    ])
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString()
  }
}
