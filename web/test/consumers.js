// Gives the tuning panel's copies to the programs that they are for. scripts/check-web provides those.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { World, findField, init } from "foothold";
import { file, folder } from "./visit.js";

const { FOOTHOLD_NATIVE: native } = process.env;
const root = join(import.meta.dirname, "../..");
const env = { ...process.env, LD_LIBRARY_PATH: native };
const run = (command, ...words) => execFileSync(command, words, { cwd: folder, env, encoding: "utf8" });
const rowsOf = (output) =>
  output
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" ").map(Number));
const listOf = (paths) => paths.map((path) => `"${findField("character", path).name}"`).join(", ");

await init();

/** The character that a TypeScript copy makes. */
export function heroOf(copy) {
  return new Function("world", `${copy} return hero;`)(new World());
}

/** Each makes a character from each copy, and gives the values that it has for `paths`. */
export const READERS = {
  TypeScript: (copies, paths) => copies.map(heroOf).map((hero) => paths.map((path) => Number(hero.getField(path)))),

  C(copies, paths) {
    const source = `#include <foothold/foothold.h>
      #include <stdio.h>
      static void show(const fh_character_def *def) {
        const char *names[] = {${listOf(paths)}};
        fh_world *world; fh_character_id hero; double value = -1;
        fh_world_create(NULL, &world);
        fh_character_create(world, def, &hero);
        for (int i = 0; i < ${paths.length}; i++) {
          fh_character_get_field(world, hero, names[i], &value, 1);
          printf("%.17g ", value);
        }
        puts("");
      }
      int main(void) { ${copies.map((copy) => `{ ${copy} show(&def); }`).join("\n")} }`;
    const flags = ["-std=c11", "-Wall", "-Wconversion", "-Werror", `-I${root}/include`, `-L${native}`];
    run("cc", ...flags, file("copy.c", source), "-lfoothold", "-o", "copy");
    return rowsOf(run("./copy"));
  },

  "C#"(copies, paths) {
    file(
      "Copy.cs",
      `using System; using Foothold;
      ${copies.map((copy) => `{ ${copy} Show(def); }`).join("\n")}
      static void Show(CharacterDef def) {
        using var world = new World();
        var (hero, value) = (world.CreateCharacter(def), new double[1]);
        foreach (var name in new[] {${listOf(paths)}}) { hero.GetField(name, value); Console.Write($"{value[0]:R} "); }
        Console.WriteLine();
      }`,
    );
    const library = join(root, "bindings/csharp/Foothold");
    file("nuget.config", "<configuration><packageSources><clear /></packageSources></configuration>");
    file(
      "Copy.csproj",
      `<Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup>
          <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework><OutputType>Exe</OutputType><UseAppHost>false</UseAppHost>
          <AllowUnsafeBlocks>true</AllowUnsafeBlocks><RunAnalyzers>false</RunAnalyzers>
        </PropertyGroup>
        <ItemGroup><Compile Include="${library}/**/*.cs" Exclude="${library}/obj/**" /></ItemGroup>
      </Project>`,
    );
    run("dotnet", "build", "-o", "out");
    return rowsOf(run("dotnet", "out/Copy.dll"));
  },
};

/** Pastes scene keys under a character that is not called "player", and gives the height that each character ends at. */
export function dropInScene(copy, seconds) {
  const scene = file("scene.ini", `[object floor]\nposition = 0 -900 0\n[character hero]\nposition = 0 0 0\n${copy}`);
  run(join(native, "foothold"), "run", scene, "--duration", String(seconds), "--trace", "trace.csv");
  const rows = readFileSync(join(folder, "trace.csv"), "utf8").trim().split("\n").slice(1);
  return Object.fromEntries(rows.map((row) => row.split(",")).map(([, name, , y]) => [name, Number(y)]));
}
