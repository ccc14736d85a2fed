// The static site of scripts/site, from a plain file server, in both browsers.

import assert from 'node:assert/strict'
import {once} from 'node:events'
import {readFileSync, readdirSync} from 'node:fs'
import {createServer} from 'node:http'
import test from 'node:test'
import {gzipSync} from 'node:zlib'
import {Visitor, startChromium, startFirefox} from './browser.js'

const folder = new URL('../../build-site/', import.meta.url)
const files = new Map(
  readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder))]),
)
const types = {html: 'text/html', js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml'}

/** Below the root, and with no header but the type. */
async function host(t) {
  const server = createServer((request, response) => {
    const name = request.url.replace('/go/', '') || 'index.html'
    const type = types[name.split('.').pop()] ?? 'application/octet-stream'
    response.writeHead(files.has(name) ? 200 : 404, {'Content-Type': type}).end(files.get(name))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const stop = () => server.close().closeAllConnections()
  t.after(stop)
  return {url: new URL(`http://127.0.0.1:${server.address().port}/go/`), stop}
}

async function arrive(t, start) {
  const browser = await start()
  t.after(() => browser.close())
  const site = await host(t)
  return {site, you: await Visitor.arrive(t, browser, site.url)}
}

test('the download is under 6 MB', () => {
  const size = [...files.values()].reduce((sum, file) => sum + gzipSync(file).length, 0)
  assert.ok(size < 6e6, `${size} bytes`)
})

for (const [name, start] of Object.entries({Chromium: startChromium, Firefox: startFirefox})) {
  test(`in ${name} it plays, reviews, stops thinking and works offline`, async (t) => {
    const {site, you} = await arrive(t, start)
    const {page} = you
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
    site.stop()
    await page.reload()
    await you.sees('#title', 'Treasure Go')
    await you.choose('hoard', {seating: 'black'})
    await you.start('Hoard Go')
    await you.click('E5')
    await you.sees('#status', /White played .* Your move/)
    await page.click('#reviewing')
    await you.sees('#candidates', '%')
    await page.selectOption('#level', '10')
    await you.click('E4')
    await you.sees('#move-number', 'Move 3')
    await page.click('#undo')
    await you.sees('#move-number', /^Move 2$/)
    await you.leave()
  })
}

test('both programs answer alike, and refuse a wrong move', async (t) => {
  const {you} = await arrive(t, startChromium)
  const replies = await you.page.evaluate(() => {
    const text = 'boardsize 9\nplay b E5\nplay w C3\nfafnir-assess 1\nplay w E5'
    const ask = async (name) => {
      const module = await WebAssembly.compile(await (await fetch(`${name}.wasm`)).arrayBuffer())
      const worker = new Worker('worker.js', {type: 'module'})
      worker.postMessage({name, module, job: 'fafnir_exchange', text})
      return new Promise((resolve) => (worker.onmessage = ({data}) => resolve(data)))
    }
    return Promise.all(['fafnir', 'fafnir_relaxed'].map(ask))
  })
  for (const reply of replies) {
    const lines = reply.split('\n').filter(Boolean).map(JSON.parse)
    assert.ok(JSON.parse(lines[3].text).ownership.E5 > 0.3)
    assert.equal(lines[4].ok, false)
  }
})
