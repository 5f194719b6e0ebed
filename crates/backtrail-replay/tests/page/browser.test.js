// Drives the page in Chromium. Every test also fails on a console error or a request.

import assert from "node:assert/strict";
import process from "node:process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { CASES, dataOf, pagePath, truthOf } from "./fixtures.js";

/** @import { Page } from "playwright-core" */

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(() => browser.close());

/** @param {string} title @param {string} name @param {(page: Page) => Promise<void>} drive */
function onPage(title, name, drive) {
  test(`${name}: ${title}`, async () => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const address = pathToFileURL(pagePath(name)).href;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url() !== address && faults.push(request.url()));
    await page.goto(address);
    assert.deepEqual(faults, []);
    await drive(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {Page} page @param {string} selector @param {RegExp} pattern */
async function shows(page, selector, pattern) {
  assert.match((await page.textContent(selector)) ?? "", pattern);
}

/** @param {Page} page */
function treePicture(page) {
  return page.$eval("canvas#tree", (canvas) =>
    /** @type {HTMLCanvasElement} */ (canvas).toDataURL(),
  );
}

/** The columns of the queens on the board, from the top. @param {Page} page */
function queens(page) {
  return page.$$eval(".queen", (pieces) =>
    pieces.map((piece) =>
      Math.floor(parseFloat(piece.getAttribute("transform")?.slice(10) ?? "") / 40),
    ),
  );
}

for (const name of CASES) {
  onPage("every run ends on the engine's counts, and fits a phone", name, async (page) => {
    for (const { counts } of truthOf(name)) {
      await press(page, "ArrowRight", "ArrowDown", "f", "s", "u", "w", "End");
      for (const [counter, count] of Object.entries(counts)) {
        assert.equal(await page.textContent(`#${counter} b`), count.toLocaleString("en"));
      }
      await press(page, "r");
    }
    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}

onPage("the buttons step and jump", "queens4", async (page) => {
  for (let click = 0; click < 3; click++) await page.click("#next-decision");
  await shows(page, "#sentence", /^Dead end: Row 1 cannot take column 0/);
  await page.click("#previous-step");
  await shows(page, "#sentence", /^Row 1 loses column 0: column, because of Row 0/);
  assert.equal(await page.locator(".square.struck, .halo, .attack").count(), 3);
  await page.click("#previous-decision");
  assert.deepEqual(await queens(page), [0]);
  await page.click("#next-solution");
  assert.deepEqual(await queens(page), [1, 3, 0, 2]);
  await page.click("#next-failure");
  await shows(page, "#sentence", /^Dead end: Row 3 cannot take column 3/);
  await page.click("#start");
  await page.click("#next-step");
  await shows(page, "#position", /^Step 1 of/);
  await page.locator("#scrubber").fill("4");
  await shows(page, "#sentence", /^Row 1 tries column 0/);
});

onPage("the keys jump, and walk the tree", "queens4", async (page) => {
  await press(page, "s", "s");
  assert.deepEqual(await queens(page), [2, 0, 3, 1]);
  await press(page, "Shift+S", "k", "k", "k");
  assert.deepEqual(await queens(page), [1]);
  await press(page, "l", "l", "h", "j");
  assert.deepEqual(await queens(page), [2, 0]);
  await press(page, "Shift+F");
  await shows(page, "#sentence", /^Dead end/);
  await press(page, "Home", "?");
  await shows(page, "dialog[open]", /Play or pause/);
});

onPage("a click goes to a node, a run or the step that took a value", "queens4", async (page) => {
  await page.click(".card:nth-child(2)");
  await shows(page, "#run-label", /^Forward$/);
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
  await page.locator(".square.gone").last().click();
  await shows(page, "#sentence", /^Row 3 loses column 3: diagonal, because of Row 0/);

  // The two solutions are the lowest nodes, and the only green ones.
  await press(page, "End");
  const position = await page.$eval("canvas#tree", (element) => {
    const canvas = /** @type {HTMLCanvasElement} */ (element);
    const pixels =
      canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    const at =
      pixels.findIndex(
        (red, i) =>
          i % 4 === 0 &&
          pixels[i + 3] === 255 &&
          pixels[i + 1] > red + 80 &&
          pixels[i + 1] > pixels[i + 2],
      ) / 4;
    return { x: at % canvas.width, y: Math.floor(at / canvas.width) + 6 };
  });
  await page.click("#tree", { position });
  assert.deepEqual(await queens(page), [1, 3, 0, 2]);
});

onPage("it plays to the end, and pauses", "queens4", async (page) => {
  await press(page, " ");
  await page.waitForSelector("#decisions b:not(:text-is('0'))");
  await press(page, " ");
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  await press(page, ..."]]]]]]]", " ");
  await page.waitForSelector("#decisions b:text-is('60')");
  await page.waitForSelector("#play[aria-pressed=false]");
});

onPage("folding, zooming, panning and the theme each redraw the tree", "queens8", async (page) => {
  await press(page, "s", "s", "s", "s", "s", "s");
  const pictures = new Set([await treePicture(page)]);
  const keys = ["u", "+", "Shift+ArrowLeft", "w", "t"];
  for (const key of keys) {
    await press(page, key);
    pictures.add(await treePicture(page));
  }
  await page.hover("#tree");
  await page.dispatchEvent("#tree", "wheel", { deltaY: -900 });
  pictures.add(await treePicture(page));
  await page.mouse.down();
  await page.mouse.move(1000, 400, { steps: 3 });
  await page.mouse.up();
  pictures.add(await treePicture(page));
  assert.equal(pictures.size, keys.length + 3);
  await shows(page, "#solutions b", /^6$/);
});

onPage("names stay text", "markup", async (page) => {
  const markup = dataOf("markup").title;
  assert.match(markup, /^<\/script>/);
  await press(page, "ArrowRight", "ArrowDown");
  assert.equal(await page.title(), markup);
  for (const selector of ["h1", "#run-label", ".card strong", ".name", "#values .chip"]) {
    assert.equal(await page.textContent(selector), markup);
  }
  assert.equal(await page.textContent("#sentence"), `${markup} tries ${markup}.`);
  assert.equal(await page.locator("img").count(), 0);
});

onPage("values past 2^53 are exact", "wide", async (page) => {
  await shows(page, ".line", new RegExp(`0 to ${2n ** 61n}`));
  await press(page, "s");
  await shows(page, ".line", new RegExp(`^x0${2n ** 61n - 1n}$`));
});

onPage("it opens with the givens in place", "grid", async (page) => {
  assert.deepEqual(await page.locator(".digit.given").allTextContents(), ["1", "2", "3"]);
});

onPage("a long table turns its pages", "many", async (page) => {
  await page.click("#next-page");
  await shows(page, "#pager", /101–130 of 130/);
  await shows(page, ".name", /^x100$/);
});

onPage("it says that it was cut", "cut", (page) => shows(page, "#shortfall", /cut after 50 steps/));

onPage("it says so", "no-runs", (page) => shows(page, "#sentence", /No search was recorded/));
