// Carries requests to `stepwise serve`.

/** Return the answer, as an object or a File. Throw if there is none. */
export async function send(endpoint, request, signal) {
  const response = await fetch(`api/${endpoint}`, {
    method: "POST",
    // Browsers log each 4xx status as an error, and half-typed input is no error of the page.
    headers: { "Content-Type": "application/json", "X-Stepwise-Refusal": "body" },
    body: JSON.stringify(request),
    signal,
  });
  const disposition = response.headers.get("Content-Disposition");
  if (!disposition) return response.json();
  return new File([await response.blob()], disposition.match(/filename="?([^";]+)/)[1]);
}
