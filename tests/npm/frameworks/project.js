import { cpSync } from "node:fs";
import { EXERCISE } from "../support/exercise.js";
import { checkout, Project } from "../support/project.js";

const INSTALLED = checkout("tests/npm/frameworks/node_modules");

/** A user's project that has the tarball, exercise.js, and the packages of this folder. */
export function newProject(files) {
  const project = new Project({ "exercise.js": EXERCISE, ...files });
  // Turbopack follows no link out of the project.
  cpSync(INSTALLED, project.path("node_modules"), { recursive: true, verbatimSymlinks: true });
  return project;
}
