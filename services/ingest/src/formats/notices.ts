const NOTICES = [
  String.raw`Transcribed by https://otter\.ai`,
  String.raw`(?:\p{Lu}[^ ]{0,30} ){1,5}(?:started|stopped) (?:transcription|recording)`,
  String.raw`(?:Transcription|Meeting) ended after [\d:]+[^\p{L}]{0,6}`,
  String.raw`This editable transcript was computer generated.{0,120}`,
  String.raw`(?:<Media|image|video|audio|sticker|GIF) omitted>?`,
  String.raw`<attached: .{1,200}>|.{1,200}\.\w{2,5} \(file attached\)|Missed (?:group )?(?:voice|video) call(?:[.,] .{0,30})?`,
  String.raw`Powered by \[?\w+ Exporter.{0,80}`,
  String.raw`(?:This message was|You) deleted(?: this message)?\.?`,
  String.raw`Messages and calls are end-to-end encrypted\..{0,200}`,
  String.raw`(?:Reacted to|Replying to|Removed a .{1,8} reaction from) ["“].{0,60}["”](?: with .{1,12})?`,
  String.raw`(?:ChatGPT|Claude|Gemini) (?:is AI and )?can make mistakes.{0,120}`,
  String.raw`[-*_=]{3,}|<!--.*-->`,
];
const NOTICE = new RegExp(String.raw`^(?:#{1,6} )?[*_\u200e]{0,3}(?:${NOTICES.join('|')})[*_]{0,3}$`, 'u');
const LONGEST_NOTICE = 300;

/** A line that the meeting or chat tool wrote, and nobody said. */
export const isNotice = (text: string): boolean => text.length <= LONGEST_NOTICE && NOTICE.test(text);
