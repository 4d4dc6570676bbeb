// Goes on to the page in the language that the address names, or else the browser.

const asked = [new URLSearchParams(location.search).get("lang"), ...navigator.languages];
const tag = asked.find((each) => /^(en|zh)\b/i.test(each)) ?? "en";
const script = /^zh-(hant|tw|hk|mo)/i.test(tag) ? "zh-Hant" : "zh-Hans";
location.replace(`${/^en/i.test(tag) ? "en" : script}.html${location.hash}`);
