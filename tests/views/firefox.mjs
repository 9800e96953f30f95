// Drives Firefox for test_firefox.py, and prints what it saw as JSON.

import puppeteer from "puppeteer-core";

const [executablePath, pageUrl, packageUrl, scripts, screenshot] = process.argv.slice(2);
const { ANSWERED, LOOKS, WIN_ON_HINTS } = JSON.parse(scripts);

const browser = await puppeteer.launch({ browser: "firefox", executablePath });
try {
  const page = await browser.newPage(), seen = { faults: [] };
  const run = (script) => page.evaluate(`(${script})()`);
  const textOf = (selector) => run(ANSWERED).then(() => page.$eval(selector, (view) => view.textContent));
  page.on("pageerror", (error) => seen.faults.push(error.message));

  await page.goto(pageUrl);
  await page.click("#new");
  await page.select("[name=size]", "beginner");
  await page.select("[name=difficulty]", "medium");
  await page.click("#begin");
  await run(ANSWERED);
  await page.click('[aria-label^="2,6:"]');
  seen.opened = await run(LOOKS);
  seen.link = await page.evaluate("location.hash");
  await page.reload();
  seen.reloaded = await run(LOOKS);
  await page.screenshot({ path: screenshot });
  await page.keyboard.press("c");
  seen.heat = await run(LOOKS);
  await page.keyboard.press("h");
  seen.hint = await run(LOOKS);
  await run(WIN_ON_HINTS);
  seen.won = await run(LOOKS);
  await page.click("#show-proof");
  await run(ANSWERED);
  await page.keyboard.press("ArrowRight");
  seen.firstStep = await textOf("#sentence");

  await (await page.$("#file")).uploadFile(screenshot);
  await page.waitForSelector("#confirmer[open]");
  await page.click("#usual-total");
  await page.click("#confirm");
  seen.analysed = await run(LOOKS);
  await page.tap("#clear");
  await run(ANSWERED);
  await page.tap('[aria-label^="0,0:"]');
  await page.keyboard.type("12");
  await run(ANSWERED);
  await page.reload();
  seen.typed = await run(LOOKS);

  await page.goto(packageUrl);
  seen.package = await page.evaluate("window.answers");
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
