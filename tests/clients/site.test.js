// The server of `fafnir play`, without a browser.

import assert from 'node:assert/strict'
import {spawnSync} from 'node:child_process'
import {once} from 'node:events'
import fs from 'node:fs'
import {connect} from 'node:net'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import test from 'node:test'
import {setTimeout} from 'node:timers/promises'
import {startSite} from './browser.js'

/** All that the server says to these bytes. */
async function talk(url, bytes) {
  const socket = connect(url.port, url.hostname)
  let said = ''
  socket.on('data', (data) => (said += data))
  socket.on('error', () => {}) // The server may close on a body that it has not read.
  socket.write(bytes)
  await new Promise((resolve) => socket.on('close', resolve))
  return said
}

function post(headers, body = 'showboard') {
  const all = Object.entries({'Content-Length': body.length, ...headers}).filter(([, v]) => v)
  return `POST /gtp HTTP/1.1\r\n${all.map((pair) => `${pair.join(': ')}\r\n`).join('')}\r\n${body}`
}

async function gtp(url, body) {
  const lines = (await (await fetch(new URL('gtp', url), {method: 'POST', body})).text()).split(
    '\n',
  )
  return lines.filter(Boolean).map((line) => JSON.parse(line))
}

function scratchFolder(t) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'fafnir-'))
  t.after(() => fs.rmSync(folder, {recursive: true}))
  return folder
}

test('only its own page is answered, and only within the limit', async (t) => {
  const {url} = await startSite(t)
  const Host = url.host
  for (const [status, headers] of [
    [200, {Host, Origin: url.origin}],
    [200, {Host: `localhost:${url.port}`, Origin: `http://localhost:${url.port}`}],
    [403, {}],
    [403, {Host: `board.example:${url.port}`}],
    [403, {Host: `${Host}.example`}],
    [403, {Host, Origin: 'http://board.example'}],
    [403, {Host, Origin: 'http://127.0.0.1:1'}],
    [403, {Host, Origin: 'null'}],
    [411, {Host, 'Content-Length': null}],
    [411, {Host, 'Transfer-Encoding': 'chunked'}],
    [411, {Host, 'Content-Encoding': 'gzip'}],
    [413, {Host, 'Content-Length': 2 ** 20 + 1}],
  ]) {
    const said = await talk(url, post(headers))
    assert.match(said, RegExp(`^HTTP/1.1 ${status}`), JSON.stringify(headers))
  }
  assert.match(await talk(url, 'GET / HTTP/1.1\r\nHost: board.example\r\n\r\n'), /^HTTP\/1.1 403/)
  assert.equal((await fetch(new URL('tsconfig.json', url))).status, 404)
})

test('a request hidden in the body of a refused one is not run', async (t) => {
  const {url} = await startSite(t)
  const hidden = post({Host: url.host})
  const socket = connect(url.port, url.hostname).on('error', () => {})
  socket.write(post({Host: url.host, Origin: 'null', 'Content-Length': hidden.length}, ''))
  let said = String(await once(socket, 'data'))
  socket.on('data', (data) => (said += data)).write(hidden)
  await new Promise((resolve) => socket.on('close', resolve))
  assert.deepEqual(said.match(/HTTP\/1.1 \d+/g), ['HTTP/1.1 403'])
})

test('no command touches a file', async (t) => {
  const {url} = await startSite(t)
  const path = join(scratchFolder(t), 'game.sgf')
  for (const command of ['printsgf', '7 printsgf', 'print\x01sgf', 'loadsgf']) {
    const [reply, ...more] = await gtp(url, `${command} ${path}\nshowboard`)
    assert.match(reply.text, /sgf' is not offered/)
    assert.deepEqual([reply.ok, more], [false, []])
  }
  assert.equal(fs.existsSync(path), false)
})

test('a search that nobody waits for gives way', async (t) => {
  const {url} = await startSite(t, '--playouts 1000000000000')
  const socket = connect(url.port, url.hostname)
  socket.write(post({Host: url.host}, 'genmove b'))
  await once(socket, 'data')
  socket.destroy()
  assert.deepEqual(await gtp(url, 'fafnir-variant'), [{ok: true, text: 'go'}])
})

test('it listens on loopback alone', {skip: !fs.existsSync('/proc/net/tcp')}, async (t) => {
  const {url} = await startSite(t)
  const port = Number(url.port).toString(16).toUpperCase().padStart(4, '0')
  const listening = RegExp(`(\\w+):${port} 0+:0000 0A`, 'g')
  const addresses = [...fs.readFileSync('/proc/net/tcp', 'utf8').matchAll(listening)]
  assert.deepEqual(
    addresses.map((match) => match[1]),
    ['0100007F'],
  )
})

test('a port in use is named', async (t) => {
  const {url} = await startSite(t)
  const words = ['play', '--no-browser', '--port', url.port]
  const {status, stderr} = spawnSync(process.env.FAFNIR, words, {encoding: 'utf8', timeout: 60_000})
  assert.equal(status, 2)
  assert.match(stderr, RegExp(`^fafnir: port ${url.port} is in use: .*--port.*\n$`))
})

test('the browser is sent to the board', {skip: process.platform !== 'linux'}, async (t) => {
  const folder = scratchFolder(t)
  const opened = join(folder, 'opened')
  fs.writeFileSync(join(folder, 'xdg-open'), `#!/bin/sh\necho "$@" >'${opened}'\n`, {mode: 0o755})
  const {url} = await startSite(t, '', {PATH: folder})
  while (!fs.statSync(opened, {throwIfNoEntry: false})?.size) await setTimeout(10)
  assert.equal(fs.readFileSync(opened, 'utf8'), `${url.href}\n`)
})
