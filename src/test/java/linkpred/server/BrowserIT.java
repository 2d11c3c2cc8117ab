package linkpred.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Neo4j Browser in real Chromium, which can reach nothing but the server. Screenshots go to target/screenshots. */
@Tag("slow")
class BrowserIT {
    private static Server server;
    private static ChromeDriver chromium;

    @BeforeAll
    static void startChromium() {
        server = SharedServer.withDemoGraph();
        var options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1200,800",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Server.HOST,
                        "--no-proxy-server",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        var service = new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver"));
        chromium = new ChromeDriver(service.build(), options);
        chromium.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    }

    @AfterAll
    static void quit() {
        chromium.quit();
    }

    @AfterEach
    void saveTheWindowAndLogOut(TestInfo test) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        String name = test.getTestMethod().orElseThrow().getName() + ".png";
        Files.write(folder.resolve(name), chromium.getScreenshotAs(OutputType.BYTES));
        // Whether Browser remembers the password depends on the release.
        chromium.get("about:blank");
        chromium.executeCdpCommand(
                "Storage.clearDataForOrigin",
                Map.of("origin", server.browserUrl().replace("/browser/", ""), "storageTypes", "local_storage"));
    }

    @Test
    void aMeasureDrawsLinksThatWereNeverWritten() {
        WebElement frame = run("CALL linkpred.katz()");
        assertThat(drawn(frame, "PREDICTED")).hasSize(100);
    }

    @Test
    void predictionsAreDrawnAmongKnownLinks() {
        WebElement frame = run("MATCH (p:Person {name: 'Ada'}) CALL linkpred.katz({sources: p, topK: 3}) "
                + "YIELD node2, rel MATCH via = (p)-[:KNOWS*2]-(node2) RETURN via, rel");
        assertThat(drawn(frame, "PREDICTED")).hasSize(3);
    }

    @Test
    void explainDrawsItsPaths() {
        WebElement frame = run("MATCH (a:Person {name: 'Ada'}), (b:Person {name: 'Alan'}) "
                + "CALL linkpred.explain(a, b) YIELD paths RETURN paths");
        assertThat(drawn(frame, "KNOWS")).hasSizeGreaterThanOrEqualTo(10);
    }

    @Test
    void evaluateGivesATable() {
        WebElement frame = run("CALL linkpred.evaluate({relationshipTypes: 'KNOWS', timeProperty: 'since'})");
        assertThat(frame.findElement(By.tagName("table")).getText()).contains("precision", "adamicAdar");
    }

    @Test
    void helpGivesATable() {
        WebElement frame = run("CALL linkpred.help('katz')");
        assertThat(frame.findElement(By.tagName("table")).getText()).contains("description", "linkpred.katz");
    }

    /** Opens Browser with the text in its editor, logs in, runs it, and returns the frame of its result. */
    private static WebElement run(String cypher) {
        chromium.get(server.browserUrl() + "?cmd=edit&arg="
                + URLEncoder.encode(cypher, UTF_8).replace("+", "%20"));
        chromium.findElement(By.xpath("//*[@data-testid='activeEditor']//*[contains(text(), 'linkpred')]"));
        chromium.findElement(By.cssSelector("[data-testid=username]")).sendKeys(Server.USER);
        chromium.findElement(By.cssSelector("[data-testid=password]")).sendKeys(SharedServer.PASSWORD, Keys.ENTER);
        chromium.findElement(By.xpath("//*[contains(text(), 'You are connected as user')]"));
        chromium.findElement(By.cssSelector("[data-testid=editor-Run]")).click();
        WebElement frame = chromium.findElement(
                By.xpath("//*[@data-testid='frame'][.//*[@data-testid='cypherFrameSidebarTable']]"));
        frame.findElement(By.cssSelector("[title=Fullscreen]")).click();
        return frame;
    }

    private static List<WebElement> drawn(WebElement frame, String type) {
        return frame.findElements(By.xpath(".//*[@class='relationship'][starts-with(., '" + type.charAt(0) + "')]"));
    }

    private static File onPath(String program) {
        return new File(Command.run(Path.of("."), List.of("which", program)).strip());
    }
}
