// Starts `fafnir play` and opens its page in headless Chromium.

import assert from 'node:assert/strict'
import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {existsSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {chromium} from 'playwright-core'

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

export function startBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'))
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync)
  assert.ok(executablePath, 'put chromium on the PATH, or name a browser in CHROMIUM')
  return chromium.launch({executablePath})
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

  /** For both sides in turn. */
  async play(moves) {
    let number = Number(/\d+/.exec(await this.page.textContent('#move-number')))
    for (const move of moves.split(' ')) {
      await (move === 'pass' ? this.page.click('#pass') : this.click(move))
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

  upload(bytes) {
    const file = {name: 'game.sgf', mimeType: 'text/plain', buffer: Buffer.from(bytes)}
    return this.page.setInputFiles('#file', file)
  }

  async download() {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.page.click('#save'),
    ])
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString()
  }
}
