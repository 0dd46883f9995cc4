<?xml version="1.0" encoding="UTF-8"?>
{#- A sitemap takes only full addresses, so it is empty without SITE_URL.
    A page that falls back to English is listed once, at its English address. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{%- for language, files in i18n_alternates.items() if config.site_url %}
  {%- for file in files if file.locale == language %}
  <url>
    <loc>{{ (config.site_url ~ file.url.removeprefix("./")) | e }}</loc>
    {%- for other, version in file.alternates | dictsort if version.locale == other %}
    <xhtml:link rel="alternate" hreflang="{{ other }}" href="{{ (config.site_url ~ version.url.removeprefix('./')) | e }}"/>
    {%- endfor %}
  </url>
  {%- endfor %}
{%- endfor %}
</urlset>
