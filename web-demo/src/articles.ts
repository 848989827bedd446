// What there is to choose from. The headlines are made up.

const HEADLINES = {
  science: [
    "Why ice is slippery, at last",
    "The hidden maps of migrating moths",
    "How to weigh a galaxy",
    "A year inside a drop of pond water",
    "What tree rings remember",
    "The long hunt for a better battery",
    "Do octopuses dream?",
    "Listening to the deep sea floor",
  ],
  food: [
    "One pan, five suppers",
    "The slow craft of sourdough",
    "Salt your pasta water properly",
    "A history of the world in dumplings",
    "Three ways with a tin of beans",
    "Inside a cave full of cheese",
    "The case for burnt butter",
    "What happened to the tomato?",
  ],
  travel: [
    "Night trains worth the ticket",
    "Walking a coast from end to end",
    "Pack for a week in one small bag",
    "The island with no cars",
    "Seven lakes to swim in",
    "Across the desert by post bus",
    "How to beat jet lag",
    "A winter above the Arctic Circle",
  ],
  music: [
    "Four chords, a thousand songs",
    "The second life of the cassette",
    "Why the bass makes you dance",
    "A violin takes shape, cut by cut",
    "Learn a tune in ten minutes",
    "How drum machines found a soul",
    "What makes a chorus stick",
    "A night with the orchestra's tuner",
  ],
  sport: [
    "The physics of a curling shot",
    "Twelve months to a first marathon",
    "Where to aim a penalty",
    "The village club that kept winning",
    "Stretch before, or after?",
    "Life at the back of the peloton",
    "Climbing grades, explained",
    "How the high jump turned over",
  ],
  money: [
    "A budget on one index card",
    "Where your rent really goes",
    "Compound interest in one chart",
    "The strange journey of a banknote",
    "When to repair, when to replace",
    "How shipping boxes set prices",
    "Subscriptions you forgot you had",
    "A short history of the pension",
  ],
};

export type Topic = keyof typeof HEADLINES;

/** A bandit is given these objects as they are. */
export interface Article {
  /** Its headline. */
  id: string;
  topic: Topic;
  length: "short" | "long";
}

export const TOPICS = Object.keys(HEADLINES) as Topic[];

export const ARTICLES: readonly Article[] = TOPICS.flatMap((topic) =>
  HEADLINES[topic].map((id, at): Article => ({ id, topic, length: at % 2 ? "long" : "short" })),
);
