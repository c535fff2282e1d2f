// A slow panel that could not be had offers its own page instead.
"use strict";
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  on(failure, ({ target }) => {
    const panel = target.closest(".extra, .queue");
    panel?.querySelector(".waiting")?.remove();
    panel?.querySelector(".without-script")?.classList.remove("without-script");
  });
}

// A comparison's heavy builds have been worked out alone.
on("closer-figures", () => htmx.ajax("GET", location.href, { target: "#results", select: "#results > *" }));
