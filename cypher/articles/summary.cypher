// Part of other statements.
{
  id: article.id, title: article.title, url: article.url, date: toString(article.date), outlet: outlet.name,
  side: outlet.side, sample: article.sample IS NOT NULL
}
