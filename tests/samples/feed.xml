<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:x="https://example.org/x">
<channel>
  <title>Harbor news</title>
  <description>What is new at the docks</description>
  <generator>Quill</generator>
  <lastBuildDate>Mon, 03 Mar 2031 09:00:00 GMT</lastBuildDate>
  <item>
    <title>Uploads are slow in Lima</title>
    <link>https://example.org/posts/slow</link>
    <guid isPermaLink="false">post-slow</guid>
    <pubDate>Mon, 03 Mar 2031 08:00:00 GMT</pubDate>
    <dc:creator>Ann from support</dc:creator>
    <category>Investigating</category>
    <description>We are looking into it, and will write again at noon.</description>
    <x:mood>Calm and busy</x:mood>
  </item>
  <item>
    <title>Harbor 2 is out</title>
    <link>https://example.org/posts/two</link>
    <guid isPermaLink="false">post-two</guid>
    <description>The new version starts faster and needs less memory. Read more on the blog.</description>
    <content:encoded>The new version starts faster and needs less memory. You can move from any older one.</content:encoded>
    <enclosure url="https://example.org/harbor-2.0.zip" length="800" type="application/zip"/>
    <comments>https://example.org/posts/two/talk</comments>
  </item>
  <item>
    <title>港湾云新增上海地域</title>
    <guid isPermaLink="false">post-shanghai</guid>
    <description>现有用户可以直接迁移。</description>
  </item>
</channel>
</rss>
