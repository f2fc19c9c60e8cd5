SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#swagger",
  // It would ask another host.
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  requestInterceptor(request) {
    request.headers["X-CSRF-Token"] = document.querySelector("meta[name=csrf]").content;
    return request;
  },
});
