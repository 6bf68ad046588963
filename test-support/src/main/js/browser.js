// Starts the Chromium that BrowserScript found.
const { chromium } = require('playwright-core');

exports.launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
